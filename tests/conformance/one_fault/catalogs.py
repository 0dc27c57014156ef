"""spec/x4.md 1 and 2.3: the errors of catalogs, and of the actors and motions in a mod."""
import hashlib
import re

from archive import extract, read_directory
from emfx import read_actor, read_motion
from faults import check, each, need

LINE = re.compile(rb'([^\0\r]+) ([0-9]+) [0-9]+ ([0-9a-fA-F]{32})')


def read_member(name, content):
    if name.lower().endswith(('.xac', '.xsm')):
        (read_actor if name.lower().endswith('.xac') else read_motion)(content)


def read_pair(index, data):
    lines = [line.rstrip(b' \t\r') for line in index.removeprefix(b'\xef\xbb\xbf').split(b'\n')]
    rows, total = [], 0
    for _, line in each('lines', filter(None, lines)):
        rows.append(LINE.fullmatch(line))
        need('x4.catalog.line', rows[-1] and total + int(rows[-1][2]) <= 2**48)
        total += int(rows[-1][2])
    need('x4.catalog.no-data', data is not None)
    need('x4.catalog.short-data', total <= len(data))
    at = 0
    for _, row in each('lines', rows):
        content = data[at:at + int(row[2])]
        at += len(content)
        digests = [hashlib.md5(content).hexdigest()] + ['0' * 32] * (not content)
        check('x4.catalog.md5', total < len(data) or row[3].decode().lower() in digests)
        read_member(row[1].decode('latin-1'), content)


def read_mod(files):
    """`files` maps names to contents."""
    for name, content in files.items():
        stem, suffix = name[:-4], name[-4:].lower()
        if suffix == '.zip':
            entries = read_directory('x4.mod.zip-entry', content)
            read_mod({entry.name: extract('x4.mod.zip-entry', entry) for entry in entries
                      if not entry.name.lower().endswith('.zip')})
        elif suffix == '.cat' and not stem.endswith('_sig'):
            read_pair(content, files.get(stem + '.dat'))
        elif suffix == '.dat' and not stem.endswith(('_sig', 'version')):
            check('x4.catalog.no-index', stem + '.cat' in files)
        else:
            read_member(name, content)
