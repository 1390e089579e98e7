"""Dice Puzzles. Start it with `streamlit run app.py`."""

import streamlit as st

from simcore.web import shell

# Without an icon of its own, each page would fetch its Material one from Google.
st.set_page_config(page_icon="🎲", layout="wide")
shell.run(
    st.Page("pages/home.py", title="Dice Puzzles", icon=":material/casino:", default=True),
    st.Page("pages/left_center_right.py", title="Left, Center, Right", icon=":material/groups:"),
    st.Page("pages/mario_party.py", title="Mario Party", icon=":material/star:"),
    st.Page("pages/barons_wager.py", title="The Baron’s wager", icon=":material/paid:"),
)
