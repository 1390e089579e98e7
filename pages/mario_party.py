"""Mario Party's dice."""

from simcore.web import page
from simcore.web.puzzles import mario

page.show(mario.PUZZLE)
