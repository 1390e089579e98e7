"""Left, Center, Right."""

from simcore.web import page, shell
from simcore.web.lcr import about, center, controls, grid, length, position, seats, settings, watch
from simcore.web.page import Tab

shell.enter()
link = page.begin(about.ABOUT, settings.FORM)
controls.show(link)
data = page.tabs(
    link,
    length=Tab("How long?", length.show),
    seats=Tab("Which seat wins?", seats.show),
    position=Tab("Who wins from here?", position.show),
    center=Tab("How big is the pot?", center.show),
    grid=Tab("X players, Y bills?", grid.show),
    watch=Tab("Watch a game", watch.show),
)
page.end(about.ABOUT, link, data)
