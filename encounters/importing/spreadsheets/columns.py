"""Which of a game's keys each column stands for."""

import re
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from encounters.files.other_formats import NAME_COLUMNS, column_word
from systems.core.errors import Malformed
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading, kinds_of
from systems.core.wording.language import _
from systems.core.wording.spelling import in_french
from systems.core.wording.text import fold

#: The keys that a game may have for a thing, and what tables call it besides.
_USUAL = {
    ("hp", "health"): "hp health hit-points hitpoints max-hp hp-max maxhp pv pdv pv-max points-de-vie vie sante",
    ("ac", "defence"): "ac armor-class armour-class armorclass ca classe-d-armure def",
    ("initiative",): "init ini initiative-bonus initiative-modifier init-bonus init-mod bonus-d-initiative",
    ("count",): "qty quantity number copies nb nombre quantite qte",
    ("challenge",): "cr challenge-rating fp",
    ("side",): "team faction equipe",
    ("player",): "player-name played-by joueuse",
    ("notes",): "comment comments description remarque remarques commentaire commentaires",
    ("attack",): "atk to-hit attack-bonus toucher bonus-d-attaque",
    ("damage",): "dmg dgt",
    ("strength",): "str for",
    ("dexterity",): "dex",
    ("constitution",): "con",
    ("intelligence",): "int",
    ("wisdom",): "wis sag",
    ("charisma",): "cha",
}
#: A number of attacks, and no bonus to them.
_HOW_MANY = ("attacks", "attaques")
_IS_PLAYER = ("is-player", "isplayer", "is-pc", "pc", "pj", "est-joueur")


class Column(NamedTuple):
    title: str
    #: `key` is the combatant's own, a `score` in the table `within`, or a key of the weapon numbered `within`.
    role: Literal["key", "score", "weapon", "is_player", "other", "dropped"]
    key: str = ""
    within: str = ""


def read_columns(titles: list[str], known: Mapping[str, Kind], reading: Reading) -> list[Column]:
    words = [column_word(title) for title in titles]
    name = words.index(min((word for word in words if word in NAME_COLUMNS), key=NAME_COLUMNS.index))
    columns = [
        Column(title, "key", "name") if index == name else _column(title, word, known, reading)
        for index, (title, word) in enumerate(zip(titles, words, strict=True))
    ]
    meant: dict[tuple[str, ...], str] = {}
    for title, *meaning in (column for column in columns if column.role != "other"):
        if tuple(meaning) in meant:
            message = _("“{first}” and “{second}” are the same key. Keep one.", first=meant[*meaning], second=title)
            raise Malformed(message)
        meant[*meaning] = title
    return columns


def weapon_kinds(known: Mapping[str, Kind]) -> Mapping[str, Kind]:
    weapons = known.get("weapons")
    if isinstance(weapons, kinds.ListOf) and isinstance(weapons.item, kinds.Record):
        return kinds_of(weapons.item.record)
    return {}


def _column(title: str, word: str, known: Mapping[str, Kind], reading: Reading) -> Column:
    if word in _IS_PLAYER and not reading.key(word, known):
        return Column(title, "is_player")
    number = "".join(re.findall(r"\d+", word)[:1]) or "1"
    words = [part for part in re.split(r"[-.\d]+", word) if part]
    is_weapon = bool(words) and reading.key(words[0], ("weapons",))
    if is_weapon and len(words) == 1:
        return Column(title, "weapon", "name", number)
    if key := _key(title, word, known, reading):
        return Column(title, "key", key)
    outer, _dot, inner = word.partition(".")
    for name, kind in known.items():
        if isinstance(kind, kinds.Scores) and (score := reading.key(word, kind.usual)):
            return Column(title, "score", score, name)
        if inner and isinstance(kind, kinds.Scores | kinds.Record) and reading.key(outer, (name,)):
            return Column(title, "score", inner, name)
        if isinstance(kind, kinds.Scores) and len(words) == 2:
            # “Dex save”, “skill: stealth”.
            for table, own in (words, words[::-1]):
                if reading.key(table, (name,)):
                    return Column(title, "score", _key(own, own, kind.usual, reading) or own, name)
    rest = "-".join(words[1:] if is_weapon else words)
    key = _key(rest, rest, weapon_kinds(known), reading)
    if key and (is_weapon or key in ("attack", "damage", "range")) and word not in _HOW_MANY:
        return Column(title, "weapon", key, number)
    return Column(title, "key", key) if (key := _shortened(word, known, reading)) else Column(title, "other")


def _key(title: str, word: str, known: Collection[str], reading: Reading) -> str | None:
    if not word:
        return None
    usual = (keys for keys, spellings in _USUAL.items() if word in spellings.split())
    return (
        reading.key(title, known)
        or reading.key(word, known)
        or next((key for keys in usual for key in keys if key in known), None)
    )


def _shortened(word: str, known: Collection[str], reading: Reading) -> str | None:
    """“Agi” or “Vig.”, where only one key begins so."""
    starting = [
        key
        for key in known
        if "_" not in key and any(fold(form).startswith(word) for form in (key, in_french(key, reading.context)))
    ]
    return starting[0] if len(starting) == 1 and 3 <= len(word) <= 5 else None
