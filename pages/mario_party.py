"""Mario Party's dice."""

from simcore.web import catalogue
from simcore.web.site import page

page.show(catalogue.BY_PATH["mario_party"])
