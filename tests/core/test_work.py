"""One table turns every count of work into seconds."""

import ast
from pathlib import Path

from pytest import approx

import simcore
from simcore.base import work


def calls():
    for path in Path(simcore.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                yield ast.unparse(node.func), {each.arg for each in node.keywords if each.arg}


def test_counts_add_up(monkeypatch):
    monkeypatch.setattr(work, "NANOSECONDS", {"throw": 15, "turn": 2_000})
    assert work.seconds(throw=10**8, turn=500) == approx(1.501)
    assert work.seconds() == 0


def test_the_table_has_every_kind_that_is_counted_and_no_other():
    counting = [kinds for name, kinds in calls() if name == "work.seconds"]
    assert set().union(*counting) == set(work.NANOSECONDS)
