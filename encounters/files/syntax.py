"""TOML as people type it.

`tomllib` stops at the first error, refuses `agilité = 2`, and cannot say where a key is. So the structure is read
here, with the place of every key, and `tomllib` is left the strings and numbers. Valid TOML reads as it would there.
"""

import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple

from encounters.files.quoting import quoting_slip, unquoted
from systems.core.sheets.schema import Data, KeyPath
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

DEEPEST = 12
MOST_ERRORS = 50
#: Each `[template.NAME]` starts the first count again, since a file may hold thousands of them.
MOST_VALUES, MOST_IN_ALL = 50_000, 400_000
_LONGEST_BARE = 100

_SPACE = re.compile(r"(?:[^\S\n]|\u200b)*+")
# A Markdown fence, copied along with an example, counts as a comment.
_GAP = re.compile(r"(?:[\s\u200b]++|#[^\n]*+|```\w*+(?=\s|\Z))*+")
_LINE_END = re.compile(r"[^\S\n]*+(?:#[^\n]*+)?(?=\n|\Z)")
_BARE_KEY = re.compile(r"\w(?:[\w'’-]|[^\S\n]++(?=[\w-]))*+|-[\w-]*+")
_STRING = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^\']++|\'(?!\'\'))*+\'{3,5}'
    r'|"(?!"")(?:[^"\\\n]++|\\[^\n])*+"|\'(?!\'\')[^\'\n]*+\'',
    re.DOTALL,
)
_BARE_VALUE = re.compile(r"[^,\]}#\n]*+")
_WHOLE_NUMBER = re.compile(r"[+−–-]?[0-9]{1,18}")
_STATEMENT = re.compile(
    r"[^\S\n]*+(?:\[\[?(?!(?:true|false|inf|nan)\b)[^\W\d][^\[\]\n,=]*+\]\]?[^\S\n]*+(?:#|$)|\w[\w .'’-]*+(?:=|: ))",
    re.MULTILINE,
)


class Place(NamedTuple):
    """Where something is written, as offsets in the text."""

    start: int
    #: Where its value starts; None for a table with a `[header]`.
    value: int | None
    end: int


class SyntaxSlip(Exception):
    def __init__(self, offset: int, message: str) -> None:
        self.offset, self.message = offset, message


class Parsed(NamedTuple):
    #: All but the statements in error.
    document: Data
    places: dict[KeyPath, Place]
    #: Offsets and messages.
    errors: list[tuple[int, str]]


def parse(text: str, repeats: Callable[[str], bool] = lambda key: False) -> Parsed:
    """`repeats` picks the top-level keys for which `[key]` means `[[key]]`."""
    parser = _Parser(text, repeats)
    parser.read_all()
    return parser.parsed


class _Parser:
    def __init__(self, text: str, repeats: Callable[[str], bool]) -> None:
        self.text, self.repeats, self.at = text, repeats, 0
        self.parsed = Parsed({}, {}, [])
        self.table = self.parsed.document
        self.path: KeyPath = ()
        #: How many values the file may have by the end of this table.
        self.most_values = MOST_VALUES

    def read_all(self) -> None:
        while self._skip(_GAP) and len(self.parsed.errors) < MOST_ERRORS:
            try:
                self._statement()
            except SyntaxSlip as slip:
                if len(self.parsed.places) >= self.most_values:
                    self.parsed.errors.append((slip.offset, slip.message))
                    return
                self._recover(slip)

    def _skip(self, pattern: re.Pattern[str]) -> str:
        """Move past the pattern, and give the next character."""
        self._take(pattern)
        return self.text[self.at : self.at + 1]

    def _take(self, pattern: re.Pattern[str]) -> str | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found[0] if found else None

    def _accept(self, mark: str) -> bool:
        self._skip(_SPACE)
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) * found
        return found

    def _line(self, offset: int) -> tuple[str, int]:
        """The line around an offset, and where the next one starts."""
        end = self.text.find("\n", offset)
        end = len(self.text) if end < 0 else end
        return self.text[self.text.rfind("\n", 0, offset) + 1 : end], end + 1

    def _recover(self, slip: SyntaxSlip) -> None:
        """Note the error, and go on from the next line that begins a statement."""
        line, after = self._line(slip.offset)
        self.parsed.errors.append((slip.offset, quoting_slip(line) or slip.message))
        self.at = max(after, self.text.rfind("\n", 0, self.at) + 1)
        while self.at < len(self.text) and not _STATEMENT.match(self.text, self.at):
            line, after = self._line(self.at)
            if len(self.parsed.errors) < MOST_ERRORS and (message := quoting_slip(line)):
                self.parsed.errors.append((self.at, message))
            self.at = after

    def _statement(self) -> None:
        if self.text[self.at] == "[":
            self._header()
        else:
            self._pair(self.table, self.path, whole_line=True)

    def _end_line(self) -> None:
        if self._take(_LINE_END) is None:
            extra = self.text[self.at : self.at + 30].partition("\n")[0].strip()
            message = _("“{text}” is too much here. Give one key a line, and put a list in [brackets].", text=extra)
            raise SyntaxSlip(self.at, message)

    def _header(self) -> None:
        # Should this header be broken, its keys must not land in the table before it.
        start, self.table, self.path = self.at, {}, ("",)
        double = self._accept("[[") or not self._accept("[")
        keys = self._keys()
        if not self._accept("]]" if double else "]") or self._accept("]"):
            name = ".".join(keys)
            example = f"[[{name}]]" if double or self.repeats(name) else f"[{name}]"
            raise SyntaxSlip(start, _("The brackets do not match. Write {example}.", example=example))
        place = Place(start, None, self.at)
        self._end_line()
        parent, path = self._descend(self.parsed.document, (), keys[:-1], start)
        key, path = keys[-1], (*path, keys[-1])
        table: Data = {}
        if double or (len(keys) == 1 and self.repeats(key)):
            if path in self.parsed.places or not isinstance(parent.setdefault(key, []), list):
                raise self._twice(key, start)
            path = (*path, len(parent[key]))
            parent[key].append(table)
        else:
            table = parent.setdefault(key, table)
            if path in self.parsed.places or not isinstance(table, dict):
                raise self._twice(key, start)
        self.table, self.path, self.parsed.places[path] = table, path, place
        if len(path) == 2 and isinstance(path[1], str):
            self.most_values = min(len(self.parsed.places) + MOST_VALUES, MOST_IN_ALL)

    def _descend(self, table: Any, path: KeyPath, keys: list[str], start: int) -> tuple[Data, KeyPath]:
        for key in keys:
            table, path = table.setdefault(key, {}), (*path, key)
            if isinstance(table, list) and table and path not in self.parsed.places:
                table, path = table[-1], (*path, len(table) - 1)
            place = self.parsed.places.get(path)
            if not isinstance(table, dict) or (place and place.value is not None):
                raise self._twice(key, start)
        return table, path

    def _twice(self, key: str, start: int) -> SyntaxSlip:
        if recognise(key, ("name",)):
            return SyntaxSlip(start, _("“{key}” is given twice. Is a [[combatant]] line missing above?", key=key))
        return SyntaxSlip(start, _("“{key}” is given twice. Keep one.", key=key[:60]))

    def _keys(self) -> list[str]:
        keys: list[str] = []
        while not keys or self._accept("."):
            key = self._string() if self._skip(_SPACE) in ("'", '"') else self._take(_BARE_KEY)
            if key is None:
                raise SyntaxSlip(self.at, _("Expected key = value here. A comment starts with #."))
            keys.append(key)
            self._check_limits(len(keys))
        return keys

    def _check_limits(self, depth: int) -> None:
        if len(self.parsed.places) >= self.most_values:
            raise SyntaxSlip(self.at, _("A file holds at most {most} values.", most=self.most_values))
        if depth > DEEPEST:
            raise SyntaxSlip(self.at, _("Lists and tables nest at most {most} deep.", most=DEEPEST))

    def _pair(self, table: Data, path: KeyPath, whole_line: bool = False) -> None:
        start, keys = self.at, self._keys()
        if not self._accept("="):
            if self._accept(":"):
                raise SyntaxSlip(start, _("Write = after “{key}”, not a colon.", key=keys[-1][:60]))
            raise SyntaxSlip(start, _("Expected key = value here. A comment starts with #."))
        table, path = self._descend(table, path, keys[:-1], start)
        if keys[-1] in table:
            raise self._twice(keys[-1], start)
        value = self._value((*path, keys[-1]), start)
        if whole_line:
            self._end_line()
        table[keys[-1]] = value

    def _value(self, path: KeyPath, start: int) -> object:
        self._check_limits(len(path))
        first, begin = self._skip(_SPACE), self.at
        value = (
            self._collection(path) if first in ("[", "{") else self._string() if first in ("'", '"') else self._bare()
        )
        self.parsed.places[path] = Place(start, begin, self.at)
        return value

    def _collection(self, path: KeyPath) -> object:
        opening, is_list = self.at, self.text[self.at] == "["
        closing = "]" if is_list else "}"
        items: Any = [] if is_list else {}
        self.at += 1
        separated, last = True, self.at
        while (first := self._skip(_GAP)) != closing:
            new_line = self.text.find("\n", last, self.at) >= 0
            begins_statement = new_line and (is_list or not separated) and _STATEMENT.match(self.text, self.at)
            if first in ("", "]", "}") or begins_statement:
                message = _(
                    "This {opening} is never closed. Add {closing}.", opening=self.text[opening], closing=closing
                )
                raise SyntaxSlip(opening, message)
            if not separated:
                raise SyntaxSlip(last, _("A comma is missing between two items."))
            if is_list:
                items.append(self._value((*path, len(items)), self.at))
            else:
                self._pair(items, path)
            last = self.at
            self._skip(_GAP)
            separated = self._accept(",")
        self.at += 1
        return items

    def _string(self) -> str:
        start, written = self.at, self._take(_STRING)
        if written is None:
            raise SyntaxSlip(start, _("This text never ends. Add its closing quote."))
        if "\\" not in written and written[:3] not in ('"""', "'''"):
            return written[1:-1]
        try:
            return str(tomllib.loads(f"value = {written}")["value"])
        except ValueError:
            raise SyntaxSlip(start, _("This text has a stray \\ or control character. In a path, write /.")) from None

    def _bare(self) -> object:
        start, written = self.at, (self._take(_BARE_VALUE) or "").rstrip()
        self.at = start + len(written)
        if _WHOLE_NUMBER.fullmatch(written):
            return int(written.replace("−", "-").replace("–", "-"))
        if len(written) > _LONGEST_BARE:
            raise SyntaxSlip(start, _("This is too long for a number. If it is text, put it in quotes."))
        if truth := recognise(written, ("true", "yes", "false", "no")):
            return truth in ("true", "yes")
        try:
            return tomllib.loads(f"value = {written}")["value"]
        except ValueError:
            raise SyntaxSlip(start, unquoted(written)) from None
