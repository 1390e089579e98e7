"""Your own game."""

from simcore.web import catalogue, page

page.show(catalogue.BY_PATH["your_game"])
