"""Left, Center, Right."""

from simcore.web import page
from simcore.web.puzzles import lcr

page.show(lcr.PUZZLE)
