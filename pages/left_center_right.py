"""Left, Center, Right."""

from simcore.web import catalogue
from simcore.web.site import page

page.show(catalogue.BY_PATH["left_center_right"])
