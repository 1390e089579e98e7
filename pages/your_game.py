"""Your own game."""

from simcore.web import catalogue
from simcore.web.site import page

page.show(catalogue.BY_PATH["your_game"])
