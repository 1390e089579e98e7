"""Keep a page's values, its widgets and the address bar in step.

After a visitor uses a control, the session's values rule and are written to the address bar: the
browser may still be reporting an older address. On any other run (a new visit, or the back
button) the address rules.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from simcore.web.form import Form, Values
from simcore.web.settings import Setting

T = TypeVar("T")

_EDITED, _STARTED = "edited_values", "started"


class Link:
    def __init__(self, form: Form) -> None:
        self.form = form
        self._page = form.tab.default
        self._is_new_session = _STARTED not in st.session_state
        self._first_shown: list[tuple[str, object, Callable[[Any], None]]] = []
        st.session_state[_STARTED] = True
        edited_page, edited = st.session_state.pop(_EDITED, (None, None))
        query = st.query_params
        self._values: Values = (
            edited
            if edited_page == self._page
            else form.read({key: query.get_all(key) for key in query})
        )

    def __getitem__(self, setting: Setting[T]) -> T:
        return self._values[setting]

    @property
    def notices(self) -> list[str]:
        return list(self._values.notices.values())

    @property
    def url(self) -> str:
        """This view, with every value spelled out."""
        return f"{st.context.url or ''}?{self._values.query()}"

    def set(self, setting: Setting[T], value: T) -> None:
        """Change a value. Call this from a widget's callback."""
        self._values[setting] = value
        self.form.reconcile(self._values, setting)
        self._values.notices.clear()
        self._publish()

    def set_typed(self, setting: Setting[T], typed: str) -> None:
        """The same for typed text. If it is bad, the value stays and a notice says why."""
        self._values.notices.clear()
        self._values.take(setting, typed, otherwise=self[setting])
        self._publish()

    def bind(
        self, name: str, shown: object, on_change: Callable[[Any], None], **initial: object
    ) -> dict[str, Any]:
        """The arguments that make a widget show a value and report a new one.

        `initial` is the widget's argument for its first value, if that is not `value`.
        """
        if not self._is_new_session:
            return self.hold(name, shown, on_change)
        self._first_shown.append((self._key(name), shown, on_change))
        return self._reporting(name, on_change) | (initial or {"value": shown})

    def hold(self, name: str, shown: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
        """The same without `catch_up`, for tabs, which a first value would turn into new tabs."""
        key = self._key(name)
        # Setting it every time would snatch a slider from under a finger.
        if key not in st.session_state or st.session_state[key] != shown:
            st.session_state[key] = shown
        return self._reporting(name, on_change)

    def catch_up(self) -> None:
        """Apply a change that started this session, for which no callback existed yet.

        That happens when a page outlives its session, as it does while a phone sleeps.
        """
        for key, shown, on_change in self._first_shown:
            if st.session_state[key] != shown:
                on_change(st.session_state[key])
                st.rerun()

    def _key(self, name: str) -> str:
        return f"{self._page}_{name}"

    def _reporting(self, name: str, on_change: Callable[[Any], None]) -> dict[str, Any]:
        key = self._key(name)
        return {"key": key, "on_change": lambda: on_change(st.session_state[key])}

    def _publish(self) -> None:
        st.session_state[_EDITED] = (self._page, self._values)
        st.query_params.from_dict(self._values.written())
