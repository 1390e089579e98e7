"""A page for the tests: a chain whose states are awkward text, as a visitor's might be."""

import streamlit as st

from simcore.markov import Chain
from simcore.web.controls import session
from simcore.web.links.form import Form
from simcore.web.links.settings import MATRIX, STATE, STEP, Choice, Whole
from simcore.web.views import chains, pictures

ROLLS = Whole("rolls", "Rolls", 3, 1, 20)
WON, LOST = "<b>won</b> & $x$", "lost **" + "badly " * 30


def step(state):
    if state in (WON, LOST):
        return [state]
    rolls, run = state
    if rolls == page[ROLLS]:
        return [WON] * run + [LOST] * (6 - run)
    return [WON if run else (rolls + 1, 1)] + [(rolls + 1, 0)] * 5


def name(state):
    if isinstance(state, tuple):
        return f"rolls={state[0]}, run={state[1]}"
    return state if page[page.form.tab] == "long" else state[:10]


endings = Choice("tab", "Endings", "short", {"short": "Short", "long": "Long"})
st.set_page_config(layout="wide")
with session.run("any_chain"), pictures.collected(pictures.Pictures()):
    page = session.follow(Form((ROLLS, STEP, STATE, MATRIX), endings))
    st.title("Any chain")
    chains.diagram(page, Chain((0, 0), step), name=name)
    chains.matrix(page, Chain((0, 0), step), name=name)
