"""An import-linter contract that finds the puzzles for itself, which no built-in one can."""

import tomllib
from functools import cache
from pathlib import Path

from importlinter import Contract, ContractCheck, output

LAYERS = ("simcore", "simcore.charts", "simcore.web")  # each may hold a module for a puzzle
CATALOGUE = "simcore.web.catalogue"  # the one module that knows them all


class PuzzlesApart(Contract):
    """A puzzle's code is imported only by that puzzle, and never imports a layer above its own."""

    def check(self, graph, verbose):
        puzzles = {name.split(".")[1] for name in graph.find_children("simcore") - shared()}
        puzzles |= {name.split(".")[-1] for name in graph.find_children("simcore.web.puzzles")}
        faults = [
            f"{importer} -> {imported}"
            for importer in sorted(graph.find_descendants("simcore"))
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if not is_allowed(importer, imported, puzzles)
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)
        output.print("A module that puzzles share belongs in the layers in pyproject.toml.")


@cache
def shared():
    """The modules that the layers contract names."""
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    contracts = settings["tool"]["importlinter"]["contracts"]
    layers = (layer for contract in contracts for layer in contract.get("layers", ()))
    return {name for layer in layers for name in layer.split(" | ")}


def is_allowed(importer, imported, puzzles):
    if importer == CATALOGUE or not imported.startswith("simcore."):
        return True
    (own_layer, own_puzzle), (layer, puzzle) = place(importer, puzzles), place(imported, puzzles)
    return layer <= own_layer and puzzle in (None, own_puzzle)


def place(module, puzzles):
    """The number of a module's layer, and its puzzle if it has one."""
    layer = max(n for n, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}."))
    name = module.removeprefix(f"{LAYERS[layer]}.").removeprefix("puzzles.").split(".")[0]
    # The page for visitors' games is a puzzle like any other, but its library serves them all.
    is_shared = layer == 0 and f"simcore.{name}" in shared()
    return layer, name if name in puzzles and not is_shared else None
