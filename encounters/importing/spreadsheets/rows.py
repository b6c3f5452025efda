"""A table's rows as combatants."""

import re
import unicodedata
from statistics import median

from encounters.combatants import Given, TomlTable, amended, combatant_kinds
from encounters.importing.monsters.headings import without_commas
from encounters.importing.spreadsheets.columns import Column, read_columns, weapon_kinds
from encounters.importing.spreadsheets.grid import Grid, Row
from encounters.typed_keys import read_setting
from systems.core.errors import Malformed, Refused
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, listed, nearest, printable, slug

_EMPTY = ("", "-", "—", "–", "n/a", "na", "#n/a", "null", "nan")
_TRUE_OR_FALSE = {"x": True, "y": True, "o": True, "✓": True, "n": False}
#: What a column of players says in place of a name.
_WHOSE = dict.fromkeys(("gm", "dm", "mj", "md", "npc", "pnj", "monster", "monstre", "none", "nobody", "aucun"), False)
_WHOSE |= {"pc": True, "pj": True}
#: Fractions, as a spreadsheet may have turned them into decimals.
_CHALLENGES = {"0.125": "1/8", "0.13": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([,. '’])\d{3})+")
_WITH_REMARK = re.compile(r"([+-]?\d+) ?\((.+)\)")
_AVERAGE_THEN_DICE = re.compile(r"\d+ ?\((\d*d\d[^()]*)\)")
_NAMED_SCORE = re.compile(r"([^\W\d][^\d,;:=+-]*?) ?[:=]? ?([+-]?\d+)")
#: Two figures, or one in brackets, which to an accountant is below zero.
_IN_DOUBT = re.compile(r"\d+ ?[/-] ?\d+|\([+-]?\d+\)")
_TOTALS = ("total", "totals", "totaux", "grand-total", "total-general", "subtotal", "sous-total")
#: No usual bonus is this high, and few rolls are lower.
_LEAST_ROLLED = 8


class Rows:
    def __init__(self, grid: Grid, system: System) -> None:
        self._grid, self._game = grid, system.name
        self._known, self._usual = combatant_kinds(system), system.sheet()
        self._rules = system.rulebook.read({}, ("rules",), Reading(system.name))
        self.columns = read_columns(grid.titles, self._known, self._reading())
        #: How the table was read, where it could have been meant otherwise.
        self.remarks: list[str] = []
        #: A whole number of initiative is a bonus, whose sign the spreadsheet dropped.
        self._signs_dropped = False
        self._place_initiative()
        if others := [column.title for column in self.columns if column.role == "other" and column.title]:
            remark = _(
                "These columns are not on this game's sheet, and go to the notes: {titles}.", titles=listed(others)
            )
            close = next(filter(None, (nearest(title, self._known, 0.75) for title in others)), None)
            self.remarks.append(f"{remark} {_('Did you mean “{word}”?', word=close)}" if close else remark)

    def _reading(self) -> Reading:
        return Reading(self._game, self._rules)

    def _place_initiative(self) -> None:
        """A tracker writes the initiative that was rolled, where a sheet has the bonus."""
        rows = [row for row in self._grid.rows if self._is_creature(row)]
        for index, column in enumerate(self.columns):
            if fold(column.title) not in ("initiative", "init", "ini"):
                self._signs_dropped |= column.key == "initiative" and bool(re.search("bonus|mod", fold(column.title)))
                continue
            cells = [_plain_signs(row.cells[index]) for row in rows if row.cells[index:]]
            figures = [int(found[1]) for cell in cells if (found := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", cell))]
            is_bonus = isinstance(self._known.get(column.key), kinds.Number)
            self._signs_dropped = any(re.match(r"'?[+-]\d", cell) for cell in cells)
            if not figures or any(re.search(r"\dd\d|^d\d", cell) for cell in cells):
                continue
            if self._signs_dropped or (is_bonus and median(figures) < _LEAST_ROLLED):
                remark = _(
                    "“{title}” is read as a bonus. Initiative already rolled goes under “pin”.", title=column.title
                )
                self.remarks.append(remark)
                continue
            if self._is_party(rows):
                self.columns[index] = Column(column.title, "dropped")
                self.remarks.append(
                    _(
                        "“{title}” is left out: a party rolls it each fight. Bonuses go under “initiative bonus”.",
                        title=column.title,
                    )
                )
                continue
            if is_bonus or column.role == "other":
                self.columns[index] = Column(column.title, "key", "pin")
            self.remarks.append(
                _(
                    "“{title}” is read as initiative already rolled. Bonuses go under “initiative bonus”.",
                    title=column.title,
                )
            )

    def _is_party(self, rows: list[Row]) -> bool:
        """Every row has a player."""
        places = [index for index, one in enumerate(self.columns) if one.role == "is_player" or one.key == "player"]
        said = ([cell for index in places for cell in row.cells[index : index + 1]] for row in rows)
        return all(any(cell.lower() not in _EMPTY and _has_player(cell) is not False for cell in row) for row in said)

    def _is_creature(self, row: Row) -> bool:
        """A table may end with its totals, or a remark."""
        name = self.name_of(row)
        is_remark = name.startswith("#") or (len(self.columns) > 2 and row.cells == [name] and len(name.split()) > 3)
        return not is_remark and slug(name).strip(":") not in _TOTALS

    def name_of(self, row: Row) -> str:
        cells = (cell for column, cell in zip(self.columns, row.cells, strict=False) if column[1:3] == ("key", "name"))
        return without_commas(next(cells, ""))

    def read(self, row: Row) -> TomlTable:
        name = self.name_of(row)
        if len(row.cells) > len(self.columns):
            raise Malformed(_("This row has more cells than there are columns. Put quotes around a cell with commas."))
        if not self._is_creature(row):
            raise Malformed(_("This is not a creature."))
        given: Given = {}
        weapons: dict[str, TomlTable] = {}
        notes: list[str] = []
        for column, cell in zip(self.columns, row.cells, strict=False):
            # An apostrophe or a formula keeps a spreadsheet from dropping the sign of “+5”.
            cell = re.sub(r"^'(?=[+=-])|^=(?=[+-]\d+$)", "", re.sub(r'^="(.*)"$', r"\1", cell))
            try:
                if cell.lower() not in _EMPTY and column.role != "dropped" and column[1:3] != ("key", "name"):
                    given = amended(given, self._cell(column, cell, name, given, weapons, notes))
            except Refused as refusal:
                raise Malformed(f"{column.title}: {str(refusal).removeprefix(f'{column.key}: ')}") from None
        reading = self._reading()
        table = {
            key: kinds.briefly(self._known[key], value, reading)
            for key in self._known
            if (value := given.get(key)) is not None
        }
        if weapons:
            table["weapons"] = [one for number in sorted(weapons, key=int) for one in _weapons(weapons[number])]
        if notes:
            table["notes"] = " · ".join([*filter(None, [table.get("notes")]), *notes])
        return {"name": name, **table}

    def _cell(
        self, column: Column, cell: str, name: str, given: Given, weapons: dict[str, TomlTable], notes: list[str]
    ) -> Given:
        if column.role == "other":
            notes.append(f"{column.title}: {cell}".removeprefix(": "))
            return {}
        if column.role == "weapon":
            if column.key == "damage":
                cell = _AVERAGE_THEN_DICE.sub(r"\1", cell)
            cell = self._figure(cell, weapon_kinds(self._known)[column.key])
            # A spreadsheet drops the sign of a bonus.
            is_bonus = column.key == "attack" and cell.isdigit()
            weapons.setdefault(column.within, {})[column.key] = f"+{cell}" if is_bonus else cell
            return {}
        if column.role == "is_player" or (column.key == "player" and _has_player(cell) is not None):
            is_player = _has_player(cell)
            if is_player is None:
                raise Malformed(_("Expected true or false, not {value}.", value=kinds.shown(cell)))
            return {"player": player_of(name)} if is_player and "player" not in given else {}
        if column.role == "score":
            key = f"{column.within}.{column.key}"
            return read_setting(self._known, given, key, self._figure(cell, kinds.Number(0, 0)), self._reading())
        kind = self._known[column.key]
        if isinstance(kind, kinds.Text):
            return self._value(column.key, _challenge(cell) if column.key == "challenge" else cell)
        if isinstance(kind, kinds.Flag):
            return self._value(column.key, cell if (flag := _yes_or_no(cell)) is None else flag)
        if isinstance(kind, kinds.Scores) and not _NAMED_SCORE.sub("", cell).strip(",; "):
            return self._value(column.key, dict(_NAMED_SCORE.findall(cell)))
        if isinstance(kind, kinds.ListOf):
            cell = cell.replace(";", ",")
        elif found := _WITH_REMARK.fullmatch(cell):
            notes.append(f"{column.title}: {cell}")
            cell = found[1]
        cell = self._figure(cell, kind)
        usual = getattr(self._usual, column.key, None)
        if isinstance(kind, kinds.Number) and isinstance(usual, int) and usual > 0 and re.match("[+−-]", cell):
            raise Malformed(_("{value} looks like a modifier. Give the score itself.", value=kinds.shown(cell)))
        if column.key == "initiative" and self._signs_dropped and cell.isdigit():
            cell = f"+{cell}"
        return read_setting(self._known, given, column.key, cell, self._reading())

    def _value(self, key: str, value: object) -> Given:
        reading = self._reading()
        read = reading.value(self._known[key], value, (key,))
        reading.check()
        return {key: read}

    def _figure(self, cell: str, kind: Kind) -> str:
        """A number as the sheet takes it. One that could be read in two ways is refused."""
        if not isinstance(kind, kinds.Number | kinds.Rollable):
            return cell
        cell = _plain_signs(cell)
        if re.search(r"d\d.*/ ?\d*d\d", cell):
            raise Malformed(
                _("Give one roll, not {value}. Another goes under a second weapon.", value=kinds.shown(cell))
            )
        grouped = _THOUSANDS.fullmatch(cell)
        decimal_marks = ".," if self._grid.has_decimal_comma else "."
        if (grouped and grouped[1] in decimal_marks) or _IN_DOUBT.fullmatch(cell):
            raise Malformed(_("Expected a whole number, not {value}.", value=kinds.shown(cell)))
        return re.sub(r"\D", "", cell) if grouped else re.sub(r"^([+-]?\d+)(?:[.,]0+| ?(?:ft\.?|feet))$", r"\1", cell)


def _plain_signs(cell: str) -> str:
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", cell))


def player_of(name: str) -> str:
    """A source that only says that someone has a player gives no other name for them."""
    return slug(printable(name))[:32]


def _yes_or_no(cell: str) -> bool | None:
    word = recognise(cell, ("true", "yes", "1", "false", "no", "0"))
    return word in ("true", "yes", "1") if word else _TRUE_OR_FALSE.get(cell.lower())


def _has_player(cell: str) -> bool | None:
    """None for a player's name."""
    return _WHOSE.get(fold(cell.strip("()[]")), _yes_or_no(cell))


def _challenge(cell: str) -> str:
    """A spreadsheet takes 1/4 for a date, and which of its two numbers came first is then lost."""
    written = _CHALLENGES.get(re.sub(r"(?<=[1-9])0+$", "", cell.replace(",", ".")), cell)
    found = re.fullmatch(r"(1/[248]|[0-9]{1,2})(?:[.,]0+)?(?: ?\(.*\))?", written)
    if not found:
        raise Malformed(_("Expected a challenge such as 5, 1/4 or 0.25, not {value}.", value=kinds.shown(cell)))
    return found[1]


def _weapons(cells: TomlTable) -> list[object]:
    """A name alone is one of the game's own weapons, or a list of them."""
    if cells.keys() == {"name"}:
        names = kinds.typed_value(str(cells["name"]))
        if isinstance(names, str):
            return [name.strip() for name in re.split("[,;]", names) if name.strip()]
        return names if isinstance(names, list) else [names]
    return [{"name": _("weapon")} | cells]
