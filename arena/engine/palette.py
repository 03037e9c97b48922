"""The colours that the menu and every world share. The browser view is served each named one."""

NIGHT = "#0a0e1f"
PANEL = "#161d38"
EDGE = "#2e3a66"
MIST = "#8f9cc7"
WHITE = "#f2f5ff"
GOLD = "#ffd166"
FIRE = "#ff8a3d"
ALARM = "#ff5470"
GOOD = "#4ade9d"

# As far apart as sixteen can be while all show on NIGHT and none is near WHITE. The first differ most in
# lightness and on the blue-yellow axis, which red-green colour blindness spares. Each also has a badge.
SEATS = (
    "#4cc2ff",
    "#ffa62b",
    "#22ffd7",
    "#ff83c2",
    "#fcf43a",
    "#2873ff",
    "#ff431c",
    "#a78bff",
    "#14981d",
    "#e91495",
    "#6aea14",
    "#c322ff",
    "#ab822c",
    "#2dc99f",
    "#a06b95",
    "#148899",
)


def seat_colour(seat: int) -> str:
    return SEATS[seat % len(SEATS)]
