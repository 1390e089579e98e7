"""Every result prints briefly, shows in a notebook, gives its data and draws itself."""

import copy
import csv
import io
import json
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

import simcore
from simcore import InputError, baron, dice, lcr, mario, markov
from simcore.base.results import Result, Summary
from simcore.base.tables import DataTable
from simcore.charts import style
from simcore.stats.histogram import Counts
from simcore.stats.quantity import Quantity
from tests.core.samples import GAME, RACE, WAGER, pairs, results


@pytest.mark.parametrize("name", results())
def test_a_result_travels(name):
    result = results()[name]
    assert len(repr(result)) < 500
    assert str(result) == repr(result) == repr(pickle.loads(pickle.dumps(result)))
    assert " at 0x" not in repr(result)
    assert result._repr_html_().count("<tr>") in range(2, 12)

    header, *rows = csv.reader(io.StringIO(result.table().to_csv()))
    frame = result.to_frame()
    assert (header, len(rows)) == (list(frame.columns), len(frame))
    assert {len(row) for row in rows} == {len(header)}

    figure = simcore.plot(result)
    assert figure.data
    assert figure.layout.template.layout.colorway == style.PALETTE


def test_the_samples_cover_every_kind_of_result():
    def kinds(base):
        return {each for kind in base.__subclasses__() for each in (kind, *kinds(kind))}

    packages = {type(result).__module__.split(".")[1] for result in results().values()}
    leaves = {
        kind
        for kind in kinds(Result)
        if not kind.__subclasses__() and kind.__module__.split(".")[1] in packages
    }
    assert leaves <= set(map(type, results().values()))


@pytest.mark.parametrize("name", pairs())
def test_a_simulation_stands_beside_its_exact_result(name):
    exact, simulated = pairs()[name]
    both = exact.to_frame(simulated).dropna(subset="simulated_chance")
    truth = both["exactly" if name == "rolls" else "exact_chance"]
    assert len(both) >= 2
    assert (abs(both.simulated_chance - truth) < 5 * both.simulated_error + 0.003).all()
    assert len(simcore.plot(exact, simulated).data) == 2 * len(simcore.plot(exact).data)
    alone = simulated.to_frame()
    assert set(alone.simulated_chance) <= set(both.simulated_chance)
    for combine in (simcore.plot, Result.to_frame):
        for wrong in ((simulated, exact), (exact, exact)):
            with pytest.raises(InputError, match="exact result first"):
                combine(*wrong)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("lcr", lambda: lcr.simulate(lcr.Game(3), 10)),
        ("race", lambda: mario.simulate(mario.Race(RACE.racers, 7), 10)),
        ("race", lambda: mario.simulate(mario.Race(["d4", "d8", "4"], RACE.turns), 10)),
        ("rolls", lambda: mario.simulate_rolls(["d6", "d4"], 10)),
        ("baron", lambda: baron.simulate(baron.Wager(turns=WAGER.turns + 1), 10)),
        ("markov", lambda: markov.Chain(0, lambda state: [1]).simulate(10)),
    ],
)
def test_a_simulation_of_another_game_is_refused(name, other):
    with pytest.raises(InputError, match="same game"):
        pairs()[name][0].table(other())


def test_a_summary_is_escaped_and_cut_short():
    html = Summary("<b>", {"<i>": "<script>"}).html()
    assert all(f"&lt;{tag}&gt;" in html and f"<{tag}>" not in html for tag in ("b", "i", "script"))
    lines = Summary("Title", {f"n{n}": n for n in range(25)}).text().splitlines()
    assert (lines[1].split(), lines[-1].split()) == (["n0", "0"], ["…", "and", "15", "more"])


def test_a_large_result_still_prints_briefly():
    fan = markov.Chain(0, lambda state: range(1, 500) if state == 0 else [state])
    for result in (fan, fan.solve(), lcr.simulate(lcr.Game(100, 1), 50), dice.parse("100d100")):
        assert len(repr(result)) < 600


def test_a_chain_that_never_ends():
    chain = markov.Chain("<b>", lambda state: ["<b>", "x"])
    for result in (chain.solve(), chain.simulate(10)):
        assert "infinite" in repr(result)
        assert result.to_frame().ending.isna().tolist() == [True]
        assert simcore.plot(result).data[0].y == (1,)
    assert repr(chain.simulate(10).length) == "No games"
    assert simcore.plot(chain).data[2].text == ("&lt;b&gt;", "x")
    with pytest.raises(InputError, match="nothing to draw"):
        simcore.plot(chain.simulate(10).length)


def test_cells():
    rows = [("-5d10", Fraction(1, 4), 2**53 + 1, 10**400, True), ("d6", None, None, None, False)]
    table = DataTable(("text", "chance", "whole", "huge", "flag"), lambda: rows)
    assert table.to_csv().splitlines()[1:] == [
        f"'-5d10,0.25,{2**53 + 1},{10**400},True",
        "d6,,,,False",
    ]
    frame = table.to_frame()
    assert [frame[name][0] for name in frame] == ["-5d10", 0.25, 2**53 + 1, 10**400, True]
    assert list(map(str, frame.dtypes))[1:] == ["float64", "Int64", "object", "bool"]


@pytest.mark.parametrize(
    "duplicate", [go.Figure, copy.deepcopy, lambda figure: pickle.loads(pickle.dumps(figure))]
)
def test_a_copied_replay_keeps_its_frames(duplicate):
    replay = lcr.play(GAME, 3)
    figure = simcore.plot(replay)
    frames = json.loads(figure.to_json())["frames"]
    twin = duplicate(figure)
    assert len(twin.frames) == len(frames) == len(replay.rolls) + 1
    assert json.loads(twin.to_json())["frames"] == frames == json.loads(figure.to_json())["frames"]


def test_what_cannot_be_plotted():
    sweep = lcr.sweep([2, 3], [1], 10)
    for bad, cause in (
        (3, "Give a result"),
        (sweep[["players"]], "needs the columns"),
        (sweep[:0], "no rows"),
        (sweep.iloc[[0, 0]], "more than one row"),
    ):
        with pytest.raises(InputError, match=cause):
            simcore.plot(bad)
    with pytest.raises(InputError, match="drawn alone"):
        simcore.plot(sweep, pairs()["lcr"][1])


def test_nothing_heavy_is_loaded_until_it_is_needed():
    script = """
import sys, simcore
print(sorted({"numpy", "plotly", "pandas"} & set(sys.modules)))
result = simcore.lcr.simulate(simcore.lcr.Game(3), 10)
repr(result), result.table().to_csv(), simcore.plot(result)
print(sorted({"pandas", "streamlit"} & set(sys.modules)))
"""
    root = Path(simcore.__file__).parents[1]
    run = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert run.stdout == "[]\n[]\n", run.stderr


def test_a_table_prints_its_data_and_is_named_when_it_cannot_be_drawn():
    table = simcore.lcr.solve(simcore.lcr.Game(2, 1)).seat_table()
    assert repr(table) == repr(table.to_frame())
    assert "fair_split" in table._repr_html_()
    with pytest.raises(simcore.InputError, match="no plot for <DataTable>"):
        simcore.plot(table)


def test_a_quantity_refuses_a_simulation_of_other_rules():
    exact = Quantity("A die", "Face", simcore.dice.parse("d6").histogram(), rules=6)
    simulated = Quantity("A die", "Face", Counts.of(np.arange(1, 21)), rules=20)
    with pytest.raises(simcore.InputError, match="cannot be set beside"):
        exact.to_frame(simulated)
