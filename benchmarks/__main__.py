"""`make bench`: time the product and its peers in one run, and print Markdown tables."""

import argparse
import sys
from functools import partial

from benchmarks import cases, estimates, in_browser, own_games, views
from benchmarks.measure import Work, agree, measure, median

_RUNS = 5
_PEER_SECONDS = 10  # a peer is run again only until it has had this long

_RACES: list[tuple[str, Work, str, Work]] = [
    ("Exact 6 × 3", cases.exact, "Storm, the mean alone", cases.exact_by_storm),
    ("1,000,000 games of 6 × 3", cases.games, "a plain loop", cases.games_by_loop),
    ("The 9 × 10 sweep", cases.sweep, "a plain loop", cases.sweep_by_loop),
    ("200,000 star races", cases.stars, "a plain loop", cases.stars_by_loop),
    ("100d100", cases.big_sum, "icepool", cases.big_sum_by_icepool),
]


def peers() -> bool:
    _header("work", "seconds", "peak MB", "peer", "seconds", "peak MB", "faster by", "agree")
    all_agree = True
    for name, work, peer_name, peer_work in _RACES:
        runs, peer_runs = [], [measure(peer_work)]
        for _ in range(_RUNS):
            runs.append(measure(work))
            if len(peer_runs) < _RUNS and sum(run.seconds for run in peer_runs) < _PEER_SECONDS:
                peer_runs.append(measure(peer_work))
        ours, theirs = median(runs), median(peer_runs)
        same = agree(ours.answer, theirs.answer)
        all_agree &= same
        _row(
            *(name, f"{ours.seconds:.3f}", f"{ours.megabytes:.0f}"),
            *(peer_name, f"{theirs.seconds:.2f}", f"{theirs.megabytes:.0f}"),
            *(f"{theirs.seconds / ours.seconds:.1f}×", "yes" if same else "NO"),
        )
    return all_agree


def scale() -> bool:
    _header("work", "seconds", "peak MB", "mean turns")
    works: dict[str, Work] = {
        "Exact 7 × 3": partial(cases.exact, 7),
        "Exact 8 × 3": partial(cases.exact, 8),
        "10,000,000 games of 8 × 3": partial(cases.games, 10**7, 8),
        "1,000,000 games of 6 × 3": partial(cases.games, 10**6),
        "10,000,000 games of 6 × 3": partial(cases.games, 10**7),
        "10,000,000 games of 6 × 3, one thread": partial(cases.games, 10**7, threads=1),
    }
    answers = []
    for name, work in works.items():
        run = measure(work)
        answers.append(run.answer)
        _row(name, f"{run.seconds:.2f}", f"{run.megabytes:.0f}", f"{float(run.answer):.4f}")
    return agree(answers[1], answers[2]) and answers[4] == answers[5]


def custom() -> bool:
    all_agree = True
    for names, rows in own_games.tables():
        _header(*names)
        for cells, same in rows:
            _row(*cells)
            all_agree &= same
    return all_agree


def _header(*names: str) -> None:
    print()
    _row(*names)
    _row(*["---"] * len(names))


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (peers, scale, custom)}
    parts |= {"estimates": estimates.table, "views": views.table, "browser": in_browser.table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    agreed = [part() for name, part in parts.items() if only in (None, name)]
    if not all(agreed):
        sys.exit("Some answers disagree.")


if __name__ == "__main__":
    main()
