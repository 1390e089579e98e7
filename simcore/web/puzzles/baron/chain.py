"""How does the pile move?"""

import streamlit as st

from simcore.base.tables import DataTable
from simcore.web.links.link import Link
from simcore.web.puzzles.baron import answers
from simcore.web.views import chains


def show(link: Link) -> DataTable:
    """The chain, as a diagram and as a matrix."""
    exact = answers.solve(link)
    chains.diagram(link, exact.chain, exact.wager.turns, noun="pile")
    with st.container(width=720, gap="xsmall"):
        chains.matrix_switch(link)
        chains.matrix(link, exact.chain, exact.wager.turns, noun="pile")
    return exact.chain_table()
