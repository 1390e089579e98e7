"""The Baron's wager."""

from simcore.web import catalogue, page

page.show(catalogue.BY_PATH["barons_wager"])
