"""Play many games: along a table of moves if the game is small, and otherwise on the machine."""
