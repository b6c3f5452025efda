"""Tell another tool's file by its first lines, so that whoever tries to play one is shown how to import it."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from systems.core.wording.language import _
from systems.core.wording.text import fold

#: Enough for a title and a few notes above a table's heading.
_TOP_LINES = 30
NAME_COLUMNS = (
    *("name", "names", "nom", "noms", "character", "character-name", "creature", "creature-name", "monster"),
    *("monster-name", "combatant", "fighter", "npc", "personnage", "nom-du-personnage", "monstre", "combattant", "pnj"),
)
_JSON = re.compile(r'\s*+(?:\{|\[\s*+(?:\{|\]\s*+$|(?:null|true|false|\d++|"[^"\n]*+")\s*+,))')
_TOML = re.compile(r"^[^\S\n]*+(?:\[[\w\[]|(?!sep=)\w++[^\S\n]*+=)", re.MULTILINE)
_STAT_BLOCK = re.compile(r"^[\W_]{0,9}(?:Armou?r Class|AC)[\W_]{1,6}\d", re.IGNORECASE | re.MULTILINE)


class Heading(NamedTuple):
    """The row of a table that names its columns."""

    #: From 0.
    line: int
    separator: str


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def column_word(cell: str) -> str:
    """A column's title without its case, accents, unit or punctuation."""
    return re.sub(r"[^\w.]+", "-", fold(re.sub(r"\([^()]*\)", "", cell[:80]))).strip("-.")


def table_heading(text: str) -> Heading | None:
    for number, line in enumerate(re.split("\r\n?|\n", text[:100_000])[:_TOP_LINES]):
        rows = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for mark in ",;\t|"}
        separator = max(rows, key=lambda mark: len(rows[mark]))
        titles = [title for cell in rows[separator] if (title := column_word(cell))]
        if any(title in NAME_COLUMNS for title in titles) and (len(titles) > 1 or not number):
            return Heading(number, separator)
    return None


def import_line(path: Path, text: str) -> str:
    """A table is an encounter to be. Creatures are best kept in the bestiary."""
    is_table = not is_json(text) and table_heading(text)
    output = f" -o {_shell_word(Path(f'{path.stem}.toml'))}" if is_table else ""
    return f"fracas import {_shell_word(path)}{output}"


def _shell_word(path: Path) -> str:
    """Double quotes are the ones that every system's shell knows."""
    return str(path) if re.fullmatch(r"[\w./\\:~+-]+", str(path)) else f'"{path}"'


def format_of(text: str) -> str | None:
    """In words. None for what may be an encounter."""
    if is_json(text):
        marks = {
            "Improved Initiative": ('"Abilities', "Abilities\\", '"HP"'),
            "Open5e": ('"api.monster"', '"actions_json"', '"document__', '"ability_scores"', '"armor_desc"'),
            "5e-database": ('"hit_points_roll"', '"proficiencies"'),
        }
        tool = next((tool for tool, keys in marks.items() if any(key in text for key in keys)), None)
        return _("JSON from {tool}", tool=tool) if tool else "JSON"
    if _TOML.search(text[:100_000]):
        return None
    if table_heading(text):
        return _("a table (CSV)")
    return _("a stat block") if _STAT_BLOCK.search(text[:100_000]) else None
