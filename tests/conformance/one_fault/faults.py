"""What the lenient reader has found in one file, and where.

A validator does not use a broken value (spec/bem.md 1.4), so it cannot show a fault that another
one hides. This reader notes each fault and carries on as if the rule did not exist. It stops only
at a value that nothing can be made of.
"""
import re

found = []  # (rule, places); a place is (list's name, positions, list's length)
places = []
state = {}


class Unusable(Exception):
    """The reading cannot go on."""


def begin(prefix, skip_validation):
    found.clear()
    places.clear()
    state.update(prefix=prefix, skip=skip_validation, unproved=False)


def check(rule, holds):
    if not holds:
        found.append((state['prefix'] + rule, tuple(places)))
    return holds


def waivable(rule, holds):
    check(rule, holds or state['skip'])


def need(rule, holds):
    if not check(rule, holds):
        raise Unusable


def each(name, items, suspect=None):
    """Gives (position, item), and places the faults that are found meanwhile."""
    items = list(items)
    for position, item in enumerate(items):
        if suspect and not suspect(item):
            continue
        places.append((name, (position,), len(items)))
        yield position, item
        places.pop()


def distinct(rule, name, keys, report=check):
    """None is a key that may repeat."""
    keys, seen = list(keys), {}
    for position, key in enumerate(keys):
        if key is not None and seen.setdefault(key, position) != position:
            places.append((name, (seen[key], position), len(keys)))
            report(rule, False)
            places.pop()


def member(owner, key):
    need('field.type', type(owner) is dict)
    need('field.missing', key in owner)
    return owner[key]


def typed(value, kind):
    need('field.type', type(value) is kind)
    return value


def is_u32(value):
    return type(value) is int and 0 <= value < 2**32


def is_number(value, low, high):
    return type(value) in (int, float) and low <= value <= high


def is_text(value):
    return type(value) is str and 0 < len(value.encode()) <= 256


def fits(pattern, value):
    return type(value) is str and re.fullmatch(pattern, value) is not None


def is_id(value):
    return fits(r'[A-Za-z0-9][A-Za-z0-9_.-]{0,95}', value)


def as_u32(value):
    need('field.unsigned', type(value) is int)
    need('field.range', is_u32(value))
    return value


def u32(owner, key):
    return as_u32(member(owner, key))


def string(owner, key):
    return typed(member(owner, key), str)


def text(owner, key):
    check('field.string', is_text(string(owner, key)))
    return owner[key]


def identifier(owner, key):
    check('field.id', is_id(string(owner, key)))
    return owner[key]


def array(owner, key, rule, least=0, most=None):
    """An empty list ends the reading, since nothing can refer to it."""
    value = member(owner, key)
    need(rule, type(value) is list and len(value) >= least)
    check(rule, most is None or len(value) <= most)
    return value


def exactly(rule, value, *keys):
    need(rule, type(value) is dict and set(keys) <= set(value))
    check(rule, len(value) == len(keys))
