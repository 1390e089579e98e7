"""The puzzles, in the order of the navigation and the home page."""

from simcore.web.puzzles import baron, custom, lcr, mario

PUZZLES = (lcr.PUZZLE, mario.PUZZLE, baron.PUZZLE, custom.PUZZLE)
BY_PATH = {puzzle.path: puzzle for puzzle in PUZZLES}
