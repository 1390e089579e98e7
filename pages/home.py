"""What this is, and a way into each puzzle."""

from simcore.web import home, shell
from simcore.web.baron import about as baron
from simcore.web.lcr import about as lcr
from simcore.web.mario import about as mario

shell.enter()
home.introduction()
home.cards(lcr.ABOUT, mario.ABOUT, baron.ABOUT)
