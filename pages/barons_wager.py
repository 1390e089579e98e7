"""The Baron's wager."""

from simcore.web import catalogue
from simcore.web.site import page

page.show(catalogue.BY_PATH["barons_wager"])
