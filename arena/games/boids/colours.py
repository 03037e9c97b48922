"""A team name such as `yellow-oslo-ant` chooses its flock's colour, which is never the food's."""

import re

import webcolors

FOOD = "#ffffff"  # which no seat's colour is near
MIN_BRIGHTNESS = 120  # of 255: what still shows on the night sky
MAX_PALENESS = 130  # of 255, in the weakest channel: a paler flock would pass for food
_LUMA = (0.299, 0.587, 0.114)


def colour_of(name: str) -> str | None:
    try:
        colour = webcolors.name_to_rgb(re.split("[^A-Za-z]", name, maxsplit=1)[0])
    except ValueError:
        return None
    brightness = sum(weight * channel for weight, channel in zip(_LUMA, colour, strict=True))
    whitening = (MIN_BRIGHTNESS - brightness) / (255 - brightness) if brightness < MIN_BRIGHTNESS else 0
    dimming = MAX_PALENESS / max(MAX_PALENESS, min(colour))
    return "#" + bytes(round(dimming * channel + whitening * (255 - channel)) for channel in colour).hex()
