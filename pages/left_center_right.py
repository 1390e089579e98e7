"""Left, Center, Right."""

from simcore.web import catalogue, page

page.show(catalogue.BY_PATH["left_center_right"])
