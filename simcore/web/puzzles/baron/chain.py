"""How does the pile move?"""

import streamlit as st

from simcore.tables import DataTable
from simcore.web import chains
from simcore.web.link import Link
from simcore.web.puzzles.baron import answers


def show(link: Link) -> DataTable:
    """The chain, as a diagram and as a matrix."""
    exact = answers.solve(link)
    chains.diagram(link, exact.chain, exact.wager.turns, noun="pile")
    with st.container(width=720, gap="xsmall"):
        chains.matrix_switch(link)
        chains.matrix(link, exact.chain, exact.wager.turns, noun="pile")
    return exact.chain_table()
