"""Change a file's text so that it says something new, and leave all else as its author typed it.

The differences are made one at a time, and the text is read again after each, so the result is known to be right.
"""

from encounters.files.source import Source, top_key
from encounters.files.syntax import Place
from encounters.files.toml_text import key_text, pair_text, statement_text, value_text
from systems.core.errors import Refused
from systems.core.sheets.schema import Data, KeyPath
from systems.core.wording.language import _

_MOST_EDITS = 200
_ABSENT = object()


def rewritten(source: Source, wanted: Data) -> Source:
    for _edit in range(_MOST_EDITS):
        if source.faults:
            break
        difference = _difference(source.document, wanted, ())
        if difference is None:
            return source
        source = Source.of_text(_Text(source).edited(*difference), source.path)
    raise Refused(_("This change does not fit the way the file is laid out. Make it in a text editor."))


def _difference(old: object, new: object, path: KeyPath) -> tuple[KeyPath, object, object] | None:
    """The first place where they differ, with both values."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, old.get(key, _ABSENT), new.get(key, _ABSENT)) for key in {**new, **old}]
    elif isinstance(old, list) and isinstance(new, list):
        if len(new) < len(old):
            index = next((index for index, item in enumerate(new) if item != old[index]), len(new))
            return (*path, index), old[index], _ABSENT
        pairs = [(index, old[index] if index < len(old) else _ABSENT, item) for index, item in enumerate(new)]
    else:
        return None if type(old) is type(new) and old == new else (path, old, new)
    return next(filter(None, (_difference(before, after, (*path, key)) for key, before, after in pairs)), None)


class _Text:
    def __init__(self, source: Source) -> None:
        self.text = source.text if source.text.endswith("\n") or not source.text else source.text + "\n"
        self.places = source.places

    def edited(self, path: KeyPath, old: object, new: object) -> str:
        if old is _ABSENT:
            holder = self._holder(path)
            inline = holder and self.places[holder].value is not None
            return self._add_inline(holder, path, new) if inline else self._add_statement(holder, path, new)
        place = self.places.get(path)
        if new is not _ABSENT and place and place.value is not None:
            return self._spliced(place.value, place.end, value_text(new))
        # What has headers or dotted keys is taken out whole, and its new value added by the next edit.
        return self._remove(path)

    def _spliced(self, start: int, end: int, text: str = "") -> str:
        return self.text[:start] + text + self.text[end:]

    def _holder(self, path: KeyPath) -> KeyPath:
        """The nearest table or list above that is written out, as opposed to implied by dotted keys."""
        return next((path[:size] for size in range(len(path) - 1, 0, -1) if path[:size] in self.places), ())

    def _under(self, path: KeyPath) -> dict[KeyPath, Place]:
        return {other: place for other, place in self.places.items() if other[: len(path)] == path}

    def _end_of_own(self, holder: KeyPath) -> int | None:
        """Where the last key or item that is written directly in it ends."""
        own = (
            place.end
            for other, place in self._under(holder).items()
            if other != holder and place.value is not None and self._holder(other) == holder
        )
        return max(own, default=None)

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _next_line(self, offset: int) -> int:
        return self.text.find("\n", offset) + 1

    def _dotted(self, keys: KeyPath) -> str:
        return "".join(f"{key_text(key)}." for key in keys if isinstance(key, str))

    def _add_inline(self, holder: KeyPath, path: KeyPath, value: object) -> str:
        place, key = self.places[holder], path[-1]
        item = (
            value_text(value) if isinstance(key, int) else self._dotted(path[len(holder) : -1]) + pair_text(key, value)
        )
        end = self._end_of_own(holder)
        if end is None:
            return self._spliced(place.end - 1, place.end - 1, item if isinstance(key, int) else f" {item} ")
        if self._next_line(end) >= place.end:
            return self._spliced(end, end, f", {item}")
        line = self.text[self._line_start(end) : end]
        indent = line[: len(line) - len(line.lstrip())] or "  "
        rest = self.text[end : self._next_line(end)]
        comma = "" if rest.lstrip().startswith(",") else ","
        return self._spliced(end, self._next_line(end), f"{comma}{rest}{indent}{item},\n")

    def _add_statement(self, holder: KeyPath, path: KeyPath, value: object) -> str:
        key = path[-1]
        if isinstance(key, int):
            # Only tables can follow `[[headers]]`, so for anything else the list is written anew.
            if not isinstance(value, dict):
                return self._remove(path[:-1])
            return self._add_section(path[:-1], value, repeated=True)
        is_template = top_key(str(path[0])) == "template" and not holder and len(path) <= 2
        if is_template and isinstance(value, dict) and (value or len(path) == 2):
            # Each template has a header of its own.
            name, table = (key, value) if len(path) == 2 else next(iter(value.items()))
            return self._add_section((path[0], name), table, repeated=False)
        if len(path) == 1 and isinstance(value, dict) and top_key(key) != "combatant":
            return self._add_section(path, value, repeated=False)
        if len(path) == 1 and isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            return self._add_section(path, value[0], repeated=True)
        end = self._end_of_own(holder) or (self.places[holder].end if holder else None)
        at = 0 if end is None else self._next_line(end)
        return self._spliced(at, at, self._dotted(path[len(holder) : -1]) + statement_text(key, value) + "\n")

    def _add_section(self, path: KeyPath, table: Data, repeated: bool) -> str:
        name = self._dotted(path).removesuffix(".")
        lines = [f"[[{name}]]" if repeated else f"[{name}]", *(statement_text(*pair) for pair in table.items())]
        section = "\n" + "\n".join(lines) + "\n"
        if len(path) > 1 and (beside := self._under(path) or self._under(path[:-1])):
            at = self._next_line(max(place.end for place in beside.values()))
        elif repeated or (end := self._end_of_own(())) is None or not self.text.startswith("\n", self._next_line(end)):
            at = len(self.text)
        else:
            at = self._next_line(end)
        return self._spliced(at, at, section)

    def _remove(self, path: KeyPath) -> str:
        holder = self._holder(path)
        if holder and self.places[holder].value is not None:
            return self._remove_inline(min(self._under(path).values(), key=lambda place: (place.start, -place.end)))
        spans = sorted(
            (self._line_start(place.start), self._next_line(self._end_of_own(other) or place.end))
            if place.value is None
            else (self._line_start(place.start), self._next_line(place.end))
            for other, place in self._under(path).items()
        )
        text, kept_from = "", 0
        for start, end in spans:
            text += self.text[kept_from:start]
            kept_from = max(kept_from, end)
        rest = self.text[kept_from:]
        return (text[:-1] if text.endswith("\n\n") and rest[:1] in ("", "\n") else text) + rest

    def _remove_inline(self, place: Place) -> str:
        start, end = place.start, place.end
        before, after = self.text[self._line_start(start) : start], self.text[end : self._next_line(end)]
        following = after.lstrip().removeprefix(",").lstrip(" \t") if after.strip() else after
        if not before.strip() and following[:1] in ("\n", "#"):
            return self._spliced(self._line_start(start), self._next_line(end))
        if after.lstrip().startswith(","):
            return self._spliced(start, self._next_line(end), following)
        return self._spliced(start - len(before) + len(before.rstrip().removesuffix(",")), end)
