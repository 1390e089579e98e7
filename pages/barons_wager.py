"""The Baron's wager."""

from simcore.web import page
from simcore.web.puzzles import baron

page.show(baron.PUZZLE)
