"""Random programs from the whole grammar. In a template, <kind> is any piece of that kind."""

import re
from random import Random

SLOT = r"<([a-z]+)>"
LEAVES = {
    "int": ["a", "b", "a", "b", "n", "<small>", "<small>", "len(xs)"],
    "small": ["0", "1", "2", "3", "-1", "-2"],
    "bool": ["ok", "a > b", "b == 1", "True", "False"],
    "list": ["xs", "ys", "xs", "[a, b]", "[2, 0, 1]", "TABLE"],
    "set": ["s", "{1, 2}", "{a, b}"],
    "str": ["w", '"H"', '"TH"'],
    "name": ["a", "b"],
    "held": ["xs", "ys"],
    "index": ["0", "-1", "a % 2", "b % 2 - 1"],
    "end": ["", "", "1", "-1", "-2", "2", "a"],
    "sign": ["+", "-", "+", "-", "*", "&", "|", "^"],
    "order": ["<", "<=", "==", "!=", ">", ">="],
    "draw": [
        *('roll("d2")', 'roll("d3-2")', 'roll("2d2")', "randint(-1, 1)", "randint(a, a + 1)"),
        *("randrange(2)", "randrange(1, 5, 2)", "getrandbits(1)", "choice([a, 2])"),
        *("choices([0, b], [1, abs(a) + 1])[0]", "choices((1, 2), weights=[0.25, 0.75])[0]"),
        *("(random() < 0.3)", "(1 / 3 >= random())", "sample([a, 1], 2)[1]"),
    ],
}
BRANCHES = {
    "int": [
        *("(<int> <sign> <int>)", "(<int> <sign> <int>)", "(<int> // <divisor>)", "<draw>"),
        *("(<int> % <divisor>)", "(-<int>)", "(~<int>)", "(<int> ** 2)", "(<int> << (a % 3))"),
        *("(<int> >> 1)", "abs(<int>)", "int(<bool>)", "<bool>", "(<int> if <bool> else <int>)"),
        *("(<int> or <int>)", "(<int> and <int>)", "min(<int>, <int>)", "max(<int>, <int>, <int>)"),
        *(
            "len(<list>)",
            "sum(<list>)",
            "max(<list>, default=0)",
            "min(<list> + [1])",
            "len(<set>)",
        ),
        *("<list>[<index>]", "<list>.count(<int>)", "(<list> + [a]).index(a)", "len(<str>)"),
        *("sum(x <order> <int> for x in <list>)", "max(xs.count(f) for f in range(3))"),
        *("sum(i * x for i, x in enumerate(<list>, 1))", "sum(x - y for x, y in zip(xs, <list>))"),
        *(
            "divmod(<int>, 3)[<index>]",
            "JUMPS.get(<int>, <int>)",
            "d.get(<int>, 0)",
            "twice(<int>)",
        ),
        *("grid[<index>][<index>]", "max(<list> + [0], key=lambda x: -x * x)", "sum(<set>)"),
        *("grow(<held>, <int>)", "bump()", "(b := <int>)", "round(<int> / 2)", '<str>.count("H")'),
        *("sum(x for x in <set> if x != a)", "sum(map(abs, <list>))", "max(d.values())"),
    ],
    "divisor": ["2", "-3", "(<int> or 2)", "(<int> or -2)"],
    "bool": [
        *("(<int> <order> <int>)", "(<int> <order> <int> <order> <int>)", "(not <int>)"),
        *("(<bool> and <bool>)", "(<bool> or <bool>)", "(<int> in <list>)", "(<int> not in <set>)"),
        *("(<list> <order> <list>)", "((a, <int>) <order> (<int>, b))", "(<set> <order> <set>)"),
        *("any(<bool> for _ in range(2))", "all([x > <int> for x in <list>])", "all(<list>)"),
        *("(<str> <order> <str>)", "(<str> in <str>)", "bool(<list>)", "(<int> in JUMPS)"),
        *("(d.get(a) is None)", "any(<list>)", "(<int> in (1, 2))", "w.endswith(<str>)"),
    ],
    "list": [
        *("[<int>, <int>]", "(<list> + <list>)", "<list>[<end>:<end>]", "<list>[::-1]", "list(ys)"),
        *("sorted(<list>)", "sorted(<list>, reverse=True)", "sorted(<set>)", "([<int>] * 2)"),
        *("[<int> + x for x in <list> if <bool>]", "sorted(<draw> for _ in range(2))", "[*ys, a]"),
        *("sorted(<list>, key=abs)", "list(reversed(<list>))", "list(range(<int> % 3))"),
        *("[x * y for x in (1, a) for y in range(2)]", "(<list> if <bool> else <list>)", "grid[0]"),
    ],
    "set": ["set(<list>)", "(<set> | <set>)", "(<set> - <set>)", "{x % 3 for x in <list>}"],
    "str": ["(<str> + <str>)", 'choice("HT")', "str(<int>)", "<str>[<end>:<end>]", 'f"{a}T"'],
}
STATEMENTS = [
    *(
        "<name> = <int>",
        "<name> = <int>",
        "<name> <sign>= <int>",
        "<name> += <draw>",
        "ok = <bool>",
    ),
    *(
        "t += <int>",
        "t -= <int>",
        "t = t + <draw>",
        "t = 2 * t + 1",
        "t = <int>",
        "a, b = b, <int>",
    ),
    *("<held> = <list>", "<held>.append(<int>)", "<held>[<index>] = <int>", "<held> += <list>"),
    *("<held>[<index>] += <int>", "xs[0], xs[-1] = xs[-1], xs[0]", "<held>.sort()", "xs.reverse()"),
    *("<name> = <held>.pop()", "xs.insert(<int>, a)", "ys.extend(<list>)", "xs, ys = ys, xs"),
    *("if a in xs:\n    xs.remove(a)", "del ys[0]", "xs[:1] = <list>", "a, *ys = <list> + [b]"),
    *("s.add(<int>)", "s.discard(<int>)", "s = <set>", "s |= <set>", "w += <str>", "w = <str>"),
    *("d[<int>] = <int>", "grid[<index>][<index>] += <int>", "grid[<index>] = <list>"),
    *("grid[1].append(a)", "grid = [<list>] * 2", "a, b = pair(<int>)", "shuffle(grid[0])"),
    *("past.append(<int>)", "past.append(<draw>)", "ok = past[-2:] == [1, 1]", "t += len(past)"),
    *("ok = len(past) > 1 and past[-1] > past[-2]", "t += sum(past)", "ok = 2 in past"),
    *("print(a, xs)", "if <bool>:\n    return None", "if <bool>:\n    return <returned>"),
]
BLOCKS = [
    *(
        "if <bool>:",
        "if <int>:",
        "for _ in range(2):",
        "for a in <list>:",
        "for b in range(a % 3):",
    ),
    *("for a, b in enumerate(<list>):", "for a in range(2, -1, -2):", "while random() < 0.1:"),
]
RETURNED = ["t, <int>, <bool>", "t + len(past), <str>, sum(xs) - sum(ys)", "a - t, b, sum(grid[1])"]
HEAD = """\
TABLE = [3, 1, 2]
JUMPS = {1: 4, 2: 0}

def twice(x, times=2):
    x *= times
    return x

def grow(items, x):
    items.append(x)
    return len(items)

def pair(x):
    if x > 0:
        return x, 1
    return 0, -x

def game(n=2):
    def bump():
        nonlocal a
        a += 1
        return a
    a, b, t, ok, w = roll("d3") - 2, roll("d2"), 0, False, ""
    xs, ys, s, d = [b, a, 1], [0, 2], set(), {0: 1}
    grid = [[0, a] for _ in range(2)]
    past = []
"""


def program(seed):
    rng = Random(seed)
    body = [*block(rng, 2, rng.randint(2, 6), False), filled(rng, "return <returned>", 2)]
    return HEAD + "\n".join(f"    {line}" for line in body) + "\n"


def block(rng, depth, count, is_in_loop):
    lines = []
    for _ in range(count):
        if depth and rng.random() < 0.3:
            head = rng.choice(BLOCKS)
            is_loop = not head.startswith("if")
            lines.append(filled(rng, head, 1))
            lines += indented(block(rng, depth - 1, rng.randint(1, 3), is_loop or is_in_loop))
            if rng.random() < 0.3:
                lines += ["else:", *indented(block(rng, depth - 1, 1, is_in_loop))]
        elif is_in_loop and rng.random() < 0.15:
            lines += [filled(rng, "if <bool>:", 1), f"    {rng.choice(['break', 'continue'])}"]
        else:
            lines += filled(rng, rng.choice(STATEMENTS), 2).splitlines()
    return lines


def indented(lines):
    return [f"    {line}" for line in lines]


def filled(rng, template, depth):
    def piece(match):
        kind = match[1]
        if kind == "returned":
            return filled(rng, rng.choice(RETURNED), depth)
        branches = kind in BRANCHES and (kind not in LEAVES or (depth > 0 and rng.random() < 0.6))
        return filled(rng, rng.choice((BRANCHES if branches else LEAVES)[kind]), depth - 1)

    return re.sub(SLOT, piece, template)


def choosing(seed):
    """A short game with choices, and whether it maximizes."""
    rng = Random(seed)
    steps = [
        *("a += choose([0, 1, <small>])", "b = choose((a, b))", "t += a * b", "t -= <draw>"),
        *("a = <draw> - a", "b += <draw>", 'if choose("ny") == "y":\n    t += <draw> - a'),
        "if a > b and choose([True, False]):\n    return GOAL(t)",
    ]
    chosen = [steps[0], *rng.choices(steps, k=5), "return GOAL(t + (a * b) % 3)"]
    lines = [line for step in chosen for line in filled(rng, step, 0).splitlines()]
    goal = rng.choice(["maximize", "minimize"])
    text = "\n".join(["def game():", *indented(['a, b, t = 0, roll("d2"), 0', *lines])])
    return text.replace("GOAL", goal), goal == "maximize"


LAZY = {
    "items": [
        *("xs", "xs", "ys", "d", "(1, a, 2)", "range(b)", "reversed(xs)", "reversed(d)"),
        *("(<read> for x in <items> if <test>)", "(x + y for x in <items> for y in <items>)"),
        *("map(lambda x: <read>, <items>)", "map(max, <items>, <items>)", "map(xs.count, <items>)"),
        *("(i + x for i, x in enumerate(<items>))", "(x - y for x, y in zip(<items>, <items>))"),
        "[<read> for x in <items>]",
    ],
    "read": ["x", "x + a", "x * len(xs)", "x + len(d)", "x + bump()", "x + take(ys)", "x - xs[0]"],
    "test": ["x > a", "x not in xs", "x != b", "bump() % 2", "len(ys) > x", "x in d"],
    "change": [
        *("a = x", "a += 1", "b = x % 3", "xs[0] = x", "xs[-1] += 1", "xs = [x, b]", "d[0] = x"),
        *("if len(xs) < 4: xs.append(x)", "if len(xs) > 1: xs.pop()", "take(ys)", "bump()"),
        *("if x > 2: d[x] = 1", "if x > 1: d.pop(1, 0)", "d = {x: 1}", "if x > 1: break"),
    ],
    "step": [
        *["for x in <items>:\n    t = (3 * t + x) % 101\n    <change>"] * 6,
        *("t += any(<test> for x in <items>)", "t += all(map(lambda x: <test>, <items>))"),
        *("t += any([<test> for x in <items>])", "t += sum(<items>, bump())", "t += sum(<items>)"),
        *("xs.extend(x for x in <items> if len(xs) < 4 and <test>)", "xs.sort(key=xs.count)"),
        *("d.update((x % 3, len(d)) for x in <items>)", "ys = sum(([x] for x in <items>), ys[:1])"),
        *("t += max(<items>, default=a)", "t += min(<items>, default=0, key=lambda x: -x * a)"),
        "t += max([b, *xs], key=lambda x: x * bump() % 3)",
    ],
}
LAZY_HEAD = """\
def take(items):
    return items.pop() if items else 0

def game():
    def bump():
        nonlocal a
        a += 1
        return a
    a, b, t = roll("d2") - 1, roll("d2"), 0
    xs, ys, d = [b, roll("d3"), 1], [1, 2], {0: 1, 1: b}
"""
IMPORTED = {
    "imports": [
        *("", "from math import *", "from numpy.random import *", "from numpy import *"),
        "from numpy.random import *\nfrom random import *\nfrom collections import *",
    ],
    "draw": [
        *(
            "rng.integers(1, 3)",
            "rng.integers(2)",
            "rng.choice([1, 2])",
            "np.random.choice((0, 2))",
        ),
        *("np.random.randint(1, 3)", "np.random.choice(2)", "randint(1, 3)", "choice([1, 2])"),
    ],
    "int": [
        *("a", "b", "a", "b", "1", "xs[0]", "(<int> + <int>)", "(<int> * <int>)", "int(<bool>)"),
        *(
            "(<bool> + <bool>)",
            "(<bool> + <bool> + <bool>)",
            "(<int> - <bool>)",
            "(<bool> - <bool>)",
        ),
        *("sum([<bool>, <bool>])", "max(xs)", "abs(<int>)", "len(str(pow(<int>, 2)))", "(~<bool>)"),
        *("(<int> if <bool> else 2)", "seen[a]", "min([key for key in seen])", "xs[<bool>]"),
    ],
    "bool": [
        *("(a == 1)", "(b == 2)", "(<int> > <int>)", "(<int> == 1)", "(<bool> is True)", "True"),
        *("(not <bool>)", "(<bool> & <bool>)", "(<bool> or <bool>)", "any([<bool>])", "(a in xs)"),
    ],
}


def expanded(rng, grammar, template, depth):
    """Like `filled`, for a grammar whose leaves are the entries with nothing to fill in."""

    def piece(match):
        options = [each for each in grammar[match[1]] if depth > 0 or not re.search(SLOT, each)]
        return expanded(rng, grammar, rng.choice(options), depth - 1)

    return re.sub(SLOT, piece, template)


def lazy(seed):
    """Generators and loops over things that change while they run."""
    rng = Random(seed)
    steps = expanded(rng, LAZY, "<step>\n<step>", 3).splitlines()
    ending = "return t, a, len(xs) + 10 * xs[0] + 100 * sum(xs), sum(ys) + 10 * sum(d.values())"
    return LAZY_HEAD + "\n".join(indented([*steps, ending])) + "\n"


def importing(seed):
    """Star imports, and NumPy's values among Python's."""
    template = """\
import numpy as np
<imports>
rng = np.random.default_rng()

def game():
    a, b = <draw>, <draw>
    xs, seen = [b, 2], {}
    seen[a] = 1
    return <int>, <bool>
"""
    return expanded(Random(seed), IMPORTED, template, 3)


def mangled(source, seed):
    """The text with a few words dropped, repeated, swapped or replaced."""
    rng = Random(seed)
    words = re.findall(r"\w+|\s+|.", source)
    strays = [
        "None",
        "[]",
        '"x"',
        "0.5",
        "10**18",
        "game",
        "lambda: 0",
        "{}",
        "*",
        "not",
        "-",
        "()",
    ]
    for _ in range(rng.randint(1, 2)):
        places = [at for at, word in enumerate(words) if not word.isspace()]
        place = rng.choice(places)
        alike = [words[at] for at in places if words[at].isalnum() == words[place].isalnum()]
        words[place] = rng.choice(
            ["", words[place] * 2, rng.choice(strays), *rng.choices(alike, k=3)]
        )
    return "".join(words)
