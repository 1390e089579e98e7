"""What is wrong with a program: said in the open tab, and marked at its line."""

from collections.abc import Callable

import streamlit as st

from simcore import InputError, custom
from simcore.tables import DataTable
from simcore.web import components, text
from simcore.web.link import Link
from simcore.web.puzzles.custom.settings import PROGRAM

View = Callable[[Link], DataTable | None]


def explained(view: View) -> View:
    """The same view, which shows a refusal in place of its answer."""

    def show(link: Link) -> DataTable | None:
        try:
            return view(link)
        except InputError as error:
            st.error(text.with_code(str(error)), icon=":material/error:")
            if isinstance(error, custom.ProgramError):
                cause = error.reason.split(". ")[0].replace("`", "")
                fault = {"program": link[PROGRAM], "line": error.line, "reason": cause}
                components.mount("fault", fault)
            return None

    return show
