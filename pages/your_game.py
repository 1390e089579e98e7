"""Your own game."""

from simcore.web import page
from simcore.web.puzzles import custom

page.show(custom.PUZZLE)
