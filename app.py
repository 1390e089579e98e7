"""Dice Puzzles. Start it with `streamlit run app.py`."""

import streamlit as st

from simcore.web import catalogue
from simcore.web.site import shell

# Without an icon of its own, each page would fetch its Material one from Google.
st.set_page_config(page_icon="🎲", layout="wide")
shell.run(catalogue.PUZZLES)
