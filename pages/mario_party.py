"""Mario Party's dice."""

from simcore.web import catalogue, page

page.show(catalogue.BY_PATH["mario_party"])
