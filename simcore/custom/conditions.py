"""What an answer assumes and leaves out, as clauses for the sentence that gives it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simcore.custom.frontend.script import Call
from simcore.stats import formats

Quote = Callable[[str], str]
"""Marks a piece of the program's own text."""


def backticked(text: str) -> str:
    """The `Quote` for plain text."""
    return f"`{text}`"


@dataclass(frozen=True)
class Assumptions:
    """Whatever was decided for the author when a program was read."""

    function: str | None  # the one that was taken as the game, if there was a doubt
    call: Call
    unknown_modules: tuple[str, ...]  # those imported with *
    has_choices: bool
    chooses_again: bool
    seen: tuple[str, ...]  # what the player sees at a choice
    means_to_leave_out: bool  # whether the game has a `return` that may give None on purpose

    def clauses(
        self,
        settings: Mapping[str, object],
        defaults: Mapping[str, object],
        swept: Collection[str],
        quote: Quote,
    ) -> Iterator[str]:
        """A setting that has been changed, or is `swept`, is no longer assumed."""

        def unchanged(names: Collection[str]) -> list[str]:
            kept = (name for name in names if settings[name] == defaults[name])
            return [quote(f"{name}={settings[name]!r}") for name in kept if name not in swept]

        if self.function:
            yield f"taking {quote(self.function)} as the game"
        if given := unchanged(self.call.arguments):
            source = "one of the script's calls" if self.call.has_rivals else "the script's call"
            yield f"with {formats.listing(given)} from {source}"
        if kept := unchanged(self.call.unread):
            yield f"with {formats.listing(kept)} in place of what the script passes"
        if modules := [quote(module) for module in self.unknown_modules]:
            yield f"ignoring whatever comes from {formats.listing(modules)}"
        if self.has_choices:
            yield self._best_play(quote)

    def _best_play(self, quote: Quote) -> str:
        deeds = ["makes every choice"] if self.chooses_again else []
        if self.seen:
            deeds.append(f"sees {formats.listing([quote(name) for name in self.seen])}")
        player = "one player" if self.chooses_again else "a player"
        return (
            f"with best play by {player} who {' and '.join(deeds)}" if deeds else "with best play"
        )


def question(assumptions: Assumptions, truths: Sequence[object]) -> str:
    """What to ask about games that ran out of lines. `truths` are what the others gave."""
    if assumptions.means_to_leave_out:
        return ""
    if len(truths) == 1:
        outcome = "losses" if truths[0] else "wins"
        remedy = f"Then end with `return {not truths[0]}`."
        return f"Are the games that return nothing {outcome}? {remedy}"
    return "Should the games that return nothing count? Then end with a `return`."


def leaving_out(
    returning_none: str = "", never_ending: str = "", cut_off: str = "", games: str = "games"
) -> list[str]:
    """A clause on the games that give no result, if there are any. Each is a count or a share."""
    fates = (
        (returning_none, "that return `None` or nothing"),
        (never_ending, "that never end"),
        (cut_off, "that were cut off before they ended"),
    )
    found = [(amount, fate) for amount, fate in fates if amount]
    parts = [
        f"the {amount} {fate}" if index else f"the {amount} of {games} {fate}"
        for index, (amount, fate) in enumerate(found)
    ]
    return [f"leaving out {formats.listing(parts)}"] if parts else []
