"""The functions that a program may call. Those that draw are written in the language itself."""

import ast
import math

from simcore.custom.ir.instructions import Law
from simcore.custom.ir.meanings import MATH

OURS = "simcore.custom"

OPERATIONS = {
    **{name: (name, 1, 1) for name in ("abs", "bool", "float", "len", "str")},
    **{f"math.{name}": (name, 1, 8) for name in MATH},
    "math.pow": ("math.pow", 2, 2),
    "divmod": ("divmod", 2, 2),
    "int": ("int", 1, 2),
    "pow": ("**", 2, 2),
    "range": ("range", 1, 3),
    "round": ("round", 1, 2),
    "library.require": ("require", 2, 2),
    "library.options": ("numpy options", 1, 1),
    "library.wholes": ("numpy wholes", 1, 1),
    "library.drawn_from": ("numpy value", 2, 2),
}
"""Functions that are one of the `ir.operations`: its name, and the fewest and most arguments."""

OVER_ITEMS = {
    **dict.fromkeys(("all", "any", "reversed"), (1, 1, ())),
    **dict.fromkeys(("max", "min"), (1, 64, ("key", "default"))),
    **dict.fromkeys(("enumerate", "sum"), (1, 2, ("start",))),
    "map": (2, 64, ()),
    "sorted": (1, 1, ("key", "reverse")),
    "zip": (1, 64, ()),
}
"""Functions that take items one by one: the fewest and most arguments, and the keywords."""

CONTAINERS = ("collections.Counter", "dict", "list", "set", "tuple")
DRAWS: dict[str, Law] = {
    f"{OURS}.roll": "dice",
    f"{OURS}.choose": "choice",
    "library.uniform": "uniform",
    "library.weighted": "weighted",
}
GOALS = (f"{OURS}.maximize", f"{OURS}.minimize")
IGNORED = ("print", "random.seed", "numpy.random.seed")
_RANDOM = "choice", "choices", "getrandbits", "randint", "random", "randrange", "sample", "shuffle"
_PATHS = (*OPERATIONS, *OVER_ITEMS, *CONTAINERS, *DRAWS, *GOALS, *IGNORED)


def _within(module: str) -> dict[str, str]:
    parts = {path: path.rpartition(".") for path in _PATHS}
    return {name: path for path, (owner, _, name) in parts.items() if owner == module}


BUILT_IN = _within("") | _within(OURS) | {name: f"random.{name}" for name in _RANDOM}
"""The full name of everything that needs no import."""

PRIMITIVES = _within("library")
"""The same for what only the definitions below may call."""

NUMPY_GENERATOR = "numpy.random.Generator"
CONSTANTS = {
    f"{module}.{name}": getattr(math, name) for module in ("math", "numpy") for name in ("e", "pi")
} | {"math.tau": math.tau}
SYNONYMS = {f"{NUMPY_GENERATOR}.{name}": f"numpy.random.{name}" for name in ("choice", "shuffle")}
UNIT_RANDOM = frozenset(
    {"random.random", "numpy.random.random", "numpy.random.rand", f"{NUMPY_GENERATOR}.random"}
)
GENERATORS = {"numpy.random.default_rng": NUMPY_GENERATOR, "random.Random": "random"}

_SOURCE = """
def random_randint(a, b):
    return a + uniform(b - a + 1)

def random_randrange(start, stop=None, step=1):
    if stop is None:
        require(step == 1, "randrange() takes a step only with both a start and a stop.")
        return uniform(start)
    if step == 1:
        return start + uniform(stop - start)
    return choice(range(start, stop, step))

def random_getrandbits(k):
    return uniform(1 << k)

def random_choice(seq):
    return seq[uniform(len(seq))]

def random_choices(population, weights=None, *, k=1):
    if weights is None:
        return [choice(population) for _ in range(k)]
    require(len(weights) == len(population), "There must be one weight for each option.")
    if k == 1:
        return [population[weighted(weights)]]
    else:
        return [population[weighted(weights)] for _ in range(k)]

def first_of_choices(population, weights=None):
    if weights is None:
        return choice(population)
    else:
        require(len(weights) == len(population), "There must be one weight for each option.")
        return population[weighted(weights)]

def random_sample(population, k):
    rest = list(population[:])
    require(0 <= k <= len(rest), "The sample is larger than what it is taken from.")
    return [rest.pop(uniform(len(rest))) for _ in range(k)]

def random_shuffle(x):
    for last in range(len(x) - 1, 0, -1):
        other = uniform(last + 1)
        x[last], x[other] = x[other], x[last]

def numpy_random_randint(low, high=None):
    return randrange(low, high)

def numpy_random_Generator_integers(low, high=None):
    return drawn_from(randrange(low, high), ())

def numpy_random_choice(a, *, p=None):
    if p is None:
        return drawn_from(choice(options(a)), a)
    require(abs(sum(p) - 1) < 1e-8, "The chances must add to 1.")
    return drawn_from(choices(options(a), p)[0], a)

def numpy_random_shuffle(x):
    shuffle(x)

def numpy_round(a):
    return drawn_from(round(a, 0), ())

def numpy_pow(x1, x2):
    return drawn_from(x1 ** x2, ())

def numpy_divmod(x1, x2):
    return drawn_from(x1 // x2, ()), drawn_from(x1 % x2, ())

def numpy_bool(x):
    return drawn_from(bool(wholes([x])[0]), ())

def numpy_abs(x):
    return abs(drawn_from(x, ()))
""" + "".join(
    f"def numpy_{name}(a):\n    return drawn_from({name}(wholes(a)), ())\n"
    for name in ("all", "any", "max", "min", "sum")
)

DEFINITIONS = {
    step.name: step for step in ast.parse(_SOURCE).body if isinstance(step, ast.FunctionDef)
}
"""By full name, with underscores for its dots."""
