"""What this is, and a way into each puzzle."""

from simcore.web import catalogue
from simcore.web.site import home

home.show(catalogue.PUZZLES)
