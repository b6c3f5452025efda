"""Shipped names, labels and sides in the reader's language. Ids and saves keep the English ones."""

import re
import tomllib
from functools import cache

from encounters.files.library import shipped_encounters
from encounters.files.templates import bestiary
from systems.core.play.fight import DRAW
from systems.core.play.system import System
from systems.core.sheets.damage_types import IN_FRENCH
from systems.core.wording.language import _, language, term
from systems.core.wording.text import printable


@cache
def _shipped_names(system: System) -> frozenset[str]:
    templates = bestiary(system)
    files = (path for path in shipped_encounters().values() if path.parent.name == system.name)
    fighters = (table for path in files for table in tomllib.loads(path.read_text(encoding="utf-8"))["combatant"])
    return frozenset((*templates, *(table["alias"] for table in (*templates.values(), *fighters) if "alias" in table)))


def name_in_words(name: str, system: System) -> str:
    """A name from the bestiary is translated, with its number. A GM's own stays as it is."""
    if language.get() != "en":
        stem = re.sub(" [0-9]+$", "", name)
        if stem in _shipped_names(system):
            return system.term(stem) + name[len(stem) :]
    return printable(name)


@cache
def shipped_labels(system: System) -> frozenset[str]:
    """The effects, weapons, abilities and counters that come with a game."""
    book = system.rulebook
    labels = {"circumstance", *system.ready_effects(system.rule_values(**book.defaults))}
    labels.update(label for entry in book.entries.values() if entry.effects for label in entry.value)
    for table in bestiary(system).values():
        labels.update(name.replace("_", " ") for name in table.get("counters", ()))
        means = [each for key in ("weapons", "abilities") for each in table.get(key, ()) if isinstance(each, dict)]
        labels.update(each["name"] for each in means)
        effects = (*table.get("effects", ()), *(each["inflicts"] for each in means if "inflicts" in each))
        labels.update(words.split()[0] for words in effects)
    return frozenset(labels)


def label_in_words(label: str, system: System) -> str:
    """As for a name: a GM's own label stays as it is."""
    shipped = language.get() != "en" and label.replace("_", " ") in shipped_labels(system)
    return system.term(label) if shipped else type_in_words(label)


def type_in_words(kind: str) -> str:
    return printable(IN_FRENCH.get(kind, kind) if language.get() == "fr" else kind)


def names_in_words(text: str, system: System) -> str:
    """For a sentence that a game has worded itself, with fighters' names as the encounter spells them."""
    if language.get() == "en" or not (names := _shipped_names(system)):
        return text
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"\b(?:{longest_first})\b", lambda found: system.term(found[0]), text)


def side_in_words(side: str) -> str:
    return printable(side if language.get() == "en" or "_" in side else term(side))


def outcome_in_words(winner: str | None, last_round: int) -> str:
    if not winner:
        return _("Unfinished, in round {round}", round=last_round)
    if winner == DRAW:
        return _("A draw, in round {round}", round=last_round)
    return _("Victory for {side}, in round {round}", side=side_in_words(winner), round=last_round)
