"""Holds tools/language/zh.po to the text of the sources. scripts/update-translations runs it."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

CATALOGUE = "tools/language/zh.po"

# These hold the game's messages, paths, or text for programs.
UNTRANSLATED_FILES = re.compile(
    r"ref/bem/game/|tools/cli/(manual|completion)\.c|tools/viewer/(blobs|page|sheet)\.c"
)
UNTRANSLATED_CALLS = {
    "log_line", "starts_with", "ends_with", "strstr", "word_after", "equal", "_Static_assert",
}
# Bone names, flags for a command, script lines, folders, and the ends of the game's messages.
UNTRANSLATED_TEXT = re.compile(
    r"^bip0|^ ?--\S+( (%[sd])+)?$|^[a-z]+ [A-Z_ ]+$|/X4 Foundations|[a-z]{3}=%|must be boolean$"
    r"|failed for (C|t=)$"
)
RULE_STATEMENT, RULE_ADVICE = 5, 6

STRING = r'"(?:\\.|[^\\"\n])*"'
C_TOKEN = re.compile(
    r"/\*.*?\*/|//[^\n]*|#include[^\n]*|'(?:\\.|[^\\'])*'"
    rf"|(?P<text>{STRING}(?:[\s\\]*(?:{STRING}|PRI\w+))*)|(?P<call>\w*)\(|[),]",
    re.DOTALL,
)
CONVERSION = re.compile(r"%[-+#0-9.*]*[hlz]*([%a-zA-Z])")
HOLE = re.compile(r"%(?:(\d+)\$)?(?:#|\+|\.0)?[sd]")
PAGE_HOLE = re.compile(r"\{\w+\}")
FLAG = re.compile(r"--[a-z][a-z0-9-]*")


class Key(NamedTuple):
    is_page: bool
    english: str


@dataclass
class Literal:
    key: Key
    file: str
    offset: int
    needs_entry: bool


def joined(strings: str) -> str:
    """The value of adjacent C or PO strings. Escapes stay as they are written."""
    pieces = re.findall(rf"({STRING})|PRI(\w)", strings)
    return "".join(string[1:-1] or letter for string, letter in pieces)


def with_plain_holes(text: str) -> str:
    """As translate.c does it: no indentation, %d for an integer, %s for any other value."""
    holes = {"%": "%", "d": "%d", "i": "%d", "u": "%d"}
    text = text.lstrip(" ") if text.startswith("  ") else text
    return CONVERSION.sub(lambda match: holes.get(match[1], "%s"), text)


def is_prose(text: str, file: str) -> bool:
    if " " not in text or "\\n" in text or not re.search(r"\b[a-z]{2}", HOLE.sub(" ", text)):
        return False
    if UNTRANSLATED_TEXT.search(text):
        return False
    # The library's messages are lower-case clauses or whole sentences. The game's are neither.
    is_the_games = re.match(r"\[?[A-Z][a-z]", text) and not text.endswith(".")
    return file.startswith("tools/cli/") or not is_the_games


def c_literals(source: str, file: str) -> Iterator[Literal]:
    calls = [("", 0)]  # each open call, and the number of its current argument
    for token in C_TOKEN.finditer(source):
        call, argument = calls[-1]
        if token["call"] is not None:
            calls.append((token["call"], 0))
        elif token[0] == ")":
            calls.pop()
        elif token[0] == ",":
            calls[-1] = (call, argument + 1)
        elif token["text"]:
            text = with_plain_holes(joined(token["text"]))
            if call == "RULE":
                needed = argument in (RULE_STATEMENT, RULE_ADVICE)
            elif call == "and_more":
                needed = True
            else:
                needed = call not in UNTRANSLATED_CALLS and is_prose(text, file)
            yield Literal(Key(False, text), file, token.start(), needed)


def literals(root: Path) -> Iterator[Literal]:
    for path in sorted([*root.glob("ref/**/*"), *root.glob("tools/**/*")]):
        file = path.relative_to(root).as_posix()
        if path.suffix in (".c", ".h", ".def") and not UNTRANSLATED_FILES.match(file):
            yield from c_literals(path.read_text("utf-8"), file)
        elif path.suffix == ".js":
            for call in re.finditer(rf"\btr\(\s*({STRING})", path.read_text("utf-8")):
                yield Literal(Key(True, joined(call[1])), file, call.start(), True)


def read_catalogue(text: str) -> tuple[str, dict[Key, str]]:
    """The head, with the glossary, and the entries. A fuzzy entry counts as empty."""
    head, *blocks = text.split("\n\n")
    entries = {}
    for block in blocks:
        fields = dict(re.findall(rf"^(msg\w+)((?:\s+{STRING})+)", block, re.MULTILINE))
        if "msgid" in fields:
            key = Key("msgctxt" in fields, joined(fields["msgid"]))
            entries[key] = "" if re.search(r"#,.*fuzzy", block) else joined(fields["msgstr"])
    return head, entries


def wanted_entries(root: Path, entries: dict[Key, str]) -> dict[Key, str]:
    """The file of each entry. An entry for a single word stays while some source has the word."""
    found = list(literals(root))
    files: dict[Key, str] = {}
    for literal in found:
        if literal.needs_entry:
            files.setdefault(literal.key, literal.file)
    for literal in found:
        if entries.get(literal.key):
            files.setdefault(literal.key, "")
    return files


def write_catalogue(head: str, files: dict[Key, str], entries: dict[Key, str]) -> str:
    blocks = [head]
    for key, file in files.items():
        lines = [f"#: {file}"] if file else []
        lines += ['msgctxt "page"'] if key.is_page else []
        lines += [f'msgid "{key.english}"', f'msgstr "{entries.get(key, "")}"']
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def holes_of(text: str, is_page: bool) -> list[str]:
    if is_page:
        return sorted(set(PAGE_HOLE.findall(text)))
    return sorted(number or str(i + 1) for i, number in enumerate(HOLE.findall(text)))


def faults(files: dict[Key, str], entries: dict[Key, str]) -> Iterator[tuple[str, Key]]:
    for key in entries:
        if key not in files:
            yield "stale", key
    for key in files:
        chinese = entries.get(key)
        if not chinese:
            yield "missing", key
        elif holes_of(chinese, key.is_page) != holes_of(key.english, key.is_page):
            yield "other values than the English", key
        elif set(FLAG.findall(chinese)) != set(FLAG.findall(key.english)):
            yield "other flags than the English", key


def main(root: Path, options: list[str]) -> int:
    if options not in ([], ["--check"]):
        print("usage: scripts/update-translations [--check]", file=sys.stderr)
        return 2
    head, entries = read_catalogue((root / CATALOGUE).read_text("utf-8"))
    files = wanted_entries(root, entries)
    if not options:
        entries = {key: entries.get(key, "") for key in files}
        (root / CATALOGUE).write_text(write_catalogue(head, files, entries), "utf-8")
    found = list(faults(files, entries))
    for fault, key in found:
        print(f"{CATALOGUE}: {fault}: {json.dumps(key.english)}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
