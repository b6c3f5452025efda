"""A form's rows, generated from a sheet's kinds. Records open in place, and rare keys wait behind one row."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath, Kind, common_keys, kinds_of
from systems.core.wording.language import _
from tui.builder.subject import Subject, items_of, named_kind, values_of

_INDENT = "  "
#: So many keys of a nested record always show. The others do when they are set.
_ALWAYS = 6


class Row(NamedTuple):
    #: Standard keys and list indexes.
    steps: KeyPath
    label: str
    kind: Kind
    #: As the rules see it; None if there is none.
    value: object
    derived: bool = False
    #: It adds to its list or table.
    adds: bool = False


class More(Kind):
    """The row that stands for a record's rare keys. Its value is their names."""

    def read(self, value: object, path: KeyPath, reading: object) -> object:
        return value


_MORE = More()


class Outline:
    """Which parts of a form are open."""

    def __init__(self, term: Callable[[str], str]) -> None:
        self._term = term
        #: The innermost record that shows its keys.
        self.opened: KeyPath = ()
        #: The records whose rare keys show, and which those are: a row must not move when it is given a value.
        self._unfolded: dict[KeyPath, Collection[str]] = {}
        self._seen: set[KeyPath] = set()

    def toggle(self, row: Row) -> None:
        if isinstance(row.kind, More):
            if self._unfolded.pop(row.steps[:-1], None) is None:
                self._unfolded[row.steps[:-1]] = [str(key) for key in items_of(row.value)]
        else:
            self.opened = row.steps[:-1] if self.is_open(row.steps) else row.steps

    def is_open(self, steps: KeyPath) -> bool:
        return self.opened[: len(steps)] == steps

    def rows(self, subject: Subject) -> list[Row]:
        rows = self._keys((), "", subject.known, subject.values, subject.rare)
        return [row._replace(derived=row.steps[0] in subject.derived and not row.adds) for row in rows]

    def _keys(
        self,
        steps: KeyPath,
        indent: str,
        known: Mapping[str, Kind],
        values: Mapping[str, object],
        rare: Collection[str],
    ) -> Iterator[Row]:
        unfolded = self._unfolded.get(steps)
        if unfolded is None:
            self._seen.update((*steps, key) for key in known if key not in rare)
        tucked = unfolded or [key for key in known if (*steps, key) not in self._seen]
        for key in known:
            if key not in tucked:
                yield from self._key((*steps, key), indent, known[key], values.get(key))
        if tucked:
            yield Row((*steps, ""), f"{indent}{'▾' if unfolded else '▸'} {_('more')}", _MORE, list(tucked))
        for key in unfolded or ():
            if key in known:
                yield from self._key((*steps, key), indent, known[key], values.get(key))

    def _key(self, steps: KeyPath, indent: str, kind: Kind, value: object) -> Iterator[Row]:
        word = self._term(str(steps[-1]))
        if inner := named_kind(kind):
            held = values_of(value, kind)
            for name in dict.fromkeys([*getattr(kind, "usual", ()), *held]):
                yield from self._item((*steps, name), indent, f"{word} · {self._term(name)}", inner, held.get(name))
            yield Row(steps, f"{indent}+ {word}", kind, None, adds=True)
        elif isinstance(kind, kinds.ListOf):
            items = items_of(value)
            for index, item in enumerate(items):
                yield from self._item((*steps, index), indent, word, kind.item, item)
            yield Row((*steps, len(items)), f"{indent}+ {word}", kind.item, None, adds=True)
        elif isinstance(kind, kinds.Record) and len(steps) == 1 and value is not None:
            yield from self._fields(steps, f"{word} · ", kind, value)
        else:
            yield from self._item(steps, indent, word, kind, value)

    def _item(self, steps: KeyPath, indent: str, label: str, kind: Kind, value: object) -> Iterator[Row]:
        yield Row(steps, indent + label, kind, value)
        if isinstance(kind, kinds.Record) and self.is_open(steps):
            yield from self._fields(steps, indent + _INDENT, kind, value)

    def _fields(self, steps: KeyPath, indent: str, kind: kinds.Record, record: object) -> Iterator[Row]:
        known = dict(sorted(kinds_of(kind.record).items(), key=lambda pair: pair[0] != "name"))
        later = list(known)[_ALWAYS:] if len(steps) > 1 and len(known) > _ALWAYS + 1 else []
        values = values_of(record, kind)
        rare = [key for key in (*later, *common_keys(kind.record)) if not values[key]]
        yield from self._keys(steps, indent, known, values, rare)
