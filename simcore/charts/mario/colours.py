"""One colour and one safe name for each racer."""

from collections.abc import Sequence

from simcore.charts import style

# The article's dice keep their colours in every line-up, under either name.
_RESERVED = {
    "2d10": style.BLUE,
    "Double Dice": style.BLUE,
    "Fixed 10": style.ORANGE,
    "Custom Dice Block": style.ORANGE,
    "3d10": style.GREEN,
    "Triple Dice": style.GREEN,
    "1d10": style.PINK,
    "Plain die": style.PINK,
    "1d10+5": style.VERMILION,
    "Mushroom": style.VERMILION,
    "d6": style.SKY,
}


def colours(labels: Sequence[str]) -> list[str]:
    """A different colour for each racer."""
    reserved = [_RESERVED.get(label) for label in labels]
    spare = (colour for colour in style.PALETTE if colour not in reserved)
    return [
        colour if colour and colour not in reserved[:index] else next(spare)
        for index, colour in enumerate(reserved)
    ]


def styled(labels: Sequence[str]) -> list[tuple[str, str]]:
    """Each racer's name and colour."""
    return list(zip(style.distinct_names(labels), colours(labels), strict=True))
