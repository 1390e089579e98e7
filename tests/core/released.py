"""Describe the library's public names, in a form that one release can leave for the next."""

import inspect
from dataclasses import fields, is_dataclass
from importlib import import_module


def lookup(name):
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(module), attribute)


def parameters(function):
    """Each parameter as "name", "name=default", or with a star first if it is keyword-only."""
    described = []
    for each in inspect.signature(function).parameters.values():
        star = "*" if each.kind is each.KEYWORD_ONLY else ""
        default = "" if each.default is each.empty else f"={each.default!r}"
        described.append(f"{star}{each.name}{default}")
    return described


def members(kind):
    """Each public member: the parameters of a method, or None for what is read as a value."""
    found = dict.fromkeys(each.name for each in fields(kind)) if is_dataclass(kind) else {}
    for name in dir(kind):
        member = getattr(kind, name)
        if not name.startswith("_") and not hasattr(Exception, name):
            found[name] = parameters(member) if inspect.isroutine(member) else None
    return found
