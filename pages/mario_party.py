"""Mario Party's dice. Each tab has its own controls."""

from simcore.web import page, shell
from simcore.web.mario import about, distance, rolls, settings, shop, stars
from simcore.web.page import Tab

shell.enter()
link = page.begin(about.ABOUT, settings.FORM)
data = page.tabs(
    link,
    shop=Tab("What to buy?", shop.show),
    rolls=Tab("What will I roll?", rolls.show),
    distance=Tab("Who gets furthest?", distance.show_winner),
    pace=Tab("How does a race unfold?", distance.show_pace),
    stars=Tab("Who gets most stars?", stars.show_winner),
    watch=Tab("Watch a star race", stars.show_replay),
)
page.end(about.ABOUT, link, data)
