"""usage: check.py CORPORA EXCEPTIONS

Reads each scored case with a reader that sets broken rules aside, and prints each breach of these:
- A reject case breaks its one rule and no other. An accept case breaks none.
- A rule that some case breaks in a list is broken there first, in the middle and last.

EXCEPTIONS holds patterns for the breaches that are meant. One that matches none is a breach too.
"""
import json
import re
import struct
import sys
from collections import Counter, defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

import faults
from catalogs import read_mod
from container import read_bem

# The reader applies these only as far as it must to read on.
PARTLY_APPLIED = {'bem.zip.corrupt', 'bem.zstd.frame', 'bem.zstd.data'}
# spec/emfx.md 1.1: a file that was cut short can break either.
EITHER_OF = {'emfx.count', 'emfx.truncated'}
# These lists lie inside their own kind, to any depth.
NESTING = ('operands', 'members')
PLACES = ('first', 'middle', 'last')


def is_read_here(case):
    if case['class'] == 'either':
        return False
    if case.get('format') == 'bem':
        return 'validator' in case['profiles'] and case['id'].startswith('bem/')
    return re.match('xac/|xsm/|x4/(catalog|zip|place|near|long)/', case['id'])


def read_case(corpora, case):
    """Gives false if the reading ended at a value that nothing can be made of."""
    request = case['profiles'].get('validator', {}).get('request', {})
    faults.begin('bem.' * (case['format'] == 'bem'), request.get('skip_validation', False))
    try:
        if case['format'] == 'bem':
            read_bem((corpora / case['file']).read_bytes())
        else:
            read_mod({name: (corpora / name).read_bytes() for name in case['sha256']})
    except faults.Unusable:
        return False
    except (LookupError, TypeError, ArithmeticError, struct.error):
        # A value that broke a rule has led nowhere. In a file without a fault, that is a bug.
        if not faults.found:
            raise
        return False
    return True


def places_of(positions, length):
    """The only item of a list is its first and its last."""
    first, last = positions[0], positions[-1]
    at = (first == 0, 0 < first and last < length - 1, last == length - 1)
    return {place for place, holds in zip(PLACES, at) if holds}


def note_places(shown):
    """A case shows a place only if all its faults lie there, so that no other can give it away."""
    common = defaultdict(list)
    for rule, places in faults.found:
        for depth, (name, positions, length) in enumerate(places):
            outer = [above for above, *_ in places[:depth] if above not in NESTING]
            outer *= name != 'operands'
            common[rule, ' > '.join(outer + [name])].append(places_of(positions, length))
    for key, sets in common.items():
        if len(sets) >= len(faults.found) and key[0] not in EITHER_OF:
            shown[key] |= set.intersection(*sets)


def breaches(corpora, counts):
    shown = defaultdict(set)
    lines = (corpora / 'index.jsonl').read_text('utf-8').splitlines()[1:]
    for case in filter(is_read_here, map(json.loads, lines)):
        finished = read_case(corpora, case)
        rules = {rule for rule, _ in faults.found}
        stated = set(case.get('rules', [])) if case['class'] == 'reject' else set()
        if rules and stated and rules | stated <= EITHER_OF:
            rules = stated
        unseen = stated and (faults.state['unproved'] or stated <= PARTLY_APPLIED)
        if stated and len(rules | stated) > 1:
            counts['with several faults'] += 1
            yield f'{case["id"]} breaks {" ".join(sorted(rules | stated))}'
        elif rules != stated and not unseen:
            yield f'{case["id"]} states {sorted(stated)} but breaks {sorted(rules)}'
        elif faults.state['unproved']:
            counts['with too many combinations'] += 1
        elif not stated:
            counts['sound'] += 1
        else:
            counts['sound but for their rule' if finished else 'unreadable past their fault'] += 1
            if case['container'] != 'bundle':
                note_places(shown)
    counts['pairs of a rule and a list'] = len(shown)
    for (rule, lists), places in shown.items():
        yield from (f'{rule} is never {place} in {lists}' for place in set(PLACES) - places)


def main(corpora, exceptions):
    lines = Path(exceptions).read_text('utf-8').splitlines()
    patterns = [line for line in lines if line and not line.startswith('#')]
    counts = Counter()
    seen = sorted(breaches(Path(corpora), counts))
    wrong = [line for line in seen if not any(fnmatchcase(line, p) for p in patterns)]
    wrong += [f'needless exception: {p}' for p in patterns
              if not any(fnmatchcase(line, p) for line in seen)]
    print(*wrong, *(f'{count} {kind}' for kind, count in counts.items()), sep='\n')
    return 2 if wrong else 0


if __name__ == '__main__':
    sys.exit(main(*sys.argv[1:]))
