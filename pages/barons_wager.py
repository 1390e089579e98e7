"""The Baron's wager."""

from simcore.web import page, shell
from simcore.web.baron import about, chain, controls, outlook, settings, trials, verdict, working
from simcore.web.page import Tab

shell.enter()
link = page.begin(about.ABOUT, settings.FORM)
controls.show(link)
verdict.show_answer(link)
data = page.tabs(
    link,
    prize=Tab("What will I win?", verdict.show_prize),
    chain=Tab("How does the pile move?", chain.show),
    working=Tab("What is the working?", working.show),
    long_run=Tab("And in the long run?", outlook.show),
    simulation=Tab("Why not simulate?", trials.show_many),
    play=Tab("Play it", trials.show_one),
)
page.end(about.ABOUT, link, data)
