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

# Neighbours differ in lightness and on the blue-yellow axis, which red-green colour blindness spares.
# A seat is also always shown with its number.
SEATS = (
    "#4cc2ff",
    "#ffa62b",
    "#2fe0b0",
    "#ff7ac2",
    "#f7ef5a",
    "#9d8cff",
    "#ff6542",
    "#e8ecf7",
    "#8fc93a",
    "#c49a6c",
    "#4f7dff",
    "#e0457b",
    "#a5f3ff",
    "#d45cff",
    "#2fa866",
    "#ffc9b0",
)


def seat_colour(seat: int) -> str:
    return SEATS[seat % len(SEATS)]
