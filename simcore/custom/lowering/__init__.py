"""Lower a program's syntax trees to a flat list of instructions.

Each class in this package adds one kind of syntax to the one before: `Builder`, `Expressions`,
`Loops`, `Calls`, `Functions` and `Statements`.
"""

from simcore.custom.lowering.program import Lowering

__all__ = ["Lowering"]
