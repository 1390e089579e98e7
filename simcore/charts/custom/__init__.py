"""Charts of a visitor's own game."""
