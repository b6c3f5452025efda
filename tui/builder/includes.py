"""The files that an encounter includes, and those that it could."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from encounters.files.editing import EditedEncounter
from encounters.files.library import shipped_encounters, toml_files_in
from encounters.files.source import HEADING_KEYS, TOP_KEYS, read_source, top_key
from encounters.files.summaries import summary_of
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import fold, listed, slug
from tui.builder.panel import ListPanel
from tui.builder.questions import MOST_LISTED
from tui.controls.footer import Hints
from tui.controls.item import Item, under_headings

_INCLUDABLE = set(TOP_KEYS) - set(HEADING_KEYS)


class _File(NamedTuple):
    #: As the encounter writes it.
    name: str
    is_included: bool
    fighters: tuple[str, ...] = ()


def included(draft: EditedEncounter) -> list[str]:
    return [str(name) for name, _path in draft.examined.root.items("include")]


def _set_included(draft: EditedEncounter, names: list[str]) -> None:
    with draft.changing() as document:
        document[key := draft.spelt("include")] = names
        if not names:
            del document[key]


def _holds_parts(path: Path) -> bool:
    try:
        return any(top_key(key) in _INCLUDABLE for key in read_source(path).document)
    except Refused:
        return False


class Includes(ListPanel[_File]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "drop")]

    def __init__(self, draft: EditedEncounter, edit: Callable[[Path], None]) -> None:
        super().__init__(_("Included files"), _("Type to search, or a file's path"))
        self._draft, self._edit = draft, edit
        source, game = draft.examined.root.source.path, draft.encounter.system.name
        #: What the file's own paths start from. A shipped encounter's copy will be saved elsewhere.
        self._folder = source.parent if source else Path()
        beside = self._folder if draft.path or not source else Path.cwd()
        near = (path for path in toml_files_in(beside)[:MOST_LISTED] if path != source and _holds_parts(path))
        offered = {
            _("In this folder"): {path.name if beside == self._folder else str(path): path for path in near},
            _("Ready to play"): {name: path for name, path in shipped_encounters().items() if path != source},
        }
        self._offered = {
            title: [
                Item(name, _File(name, False, found.names if found else ()), aside=_(found.title) if found else "")
                for name, path in files.items()
                if (found := summary_of(path)) is None or found.system in ("", game)
            ]
            for title, files in offered.items()
        }

    def items(self) -> Sequence[Item[_File]]:
        names, typed = included(self._draft), fold(self.typed)
        taken = {fold(name).removesuffix(".toml") for name in names}
        sections = {_("Included"): [Item(name, _File(name, True)) for name in names]}
        for title, offered in self._offered.items():
            sections[title] = [item for item in offered if fold(item.label).removesuffix(".toml") not in taken]
        items = under_headings(sections, lambda item: typed in fold(f"{item.label} {item.aside}"))
        if typed and all(fold(item.label) != typed for item in items):
            items.append(Item(self.typed, _File(self.typed.strip("\"'"), False), aside=_("as typed")))
        return items

    def advice(self) -> str:
        return _("An included file brings its fighters, templates and rules, and can serve many encounters.")

    def hints(self) -> Hints:
        file = self.list.value
        own = (
            [("enter", _("edit")), ("delete", _("remove"))] if file and file.is_included else [("enter", _("include"))]
        )
        return [*own, ("escape", _("done"))]

    def pick(self, value: _File) -> None:
        if value.is_included:
            paths = (self._folder / Path(name).expanduser() for name in (value.name, f"{value.name}.toml"))
            path = next(filter(Path.is_file, paths), None)
            if path is None:
                raise Refused(_("“{name}” comes with Fracas, and cannot be changed.", name=value.name))
            self._edit(path)
        else:
            if twice := [name for name in value.fighters if slug(name) in self._names_here()]:
                raise Refused(_("It has its own {names}. Remove or rename yours first.", names=listed(twice)))
            _set_included(self._draft, [*included(self._draft), value.name])
            self.fill()
            self.list.show(self.items(), len(included(self._draft)))

    def _names_here(self) -> set[str]:
        return {fighter.id for fighter in self._draft.encounter.fighters if not fighter.group}

    def action_drop(self) -> None:
        if (file := self.list.value) and file.is_included:
            _set_included(self._draft, [name for name in included(self._draft) if name != file.name])
