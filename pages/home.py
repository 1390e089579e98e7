"""What this is, and a way into each puzzle."""

from simcore.web import catalogue, home

home.show(catalogue.PUZZLES)
