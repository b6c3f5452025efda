"""`add`: a fighter from a template, as a copy of another, or from a name alone."""

import json
import re
from collections.abc import Collection
from itertools import pairwise

from encounters.combatants import (
    MOST_FIGHTERS,
    amended,
    combatant_kinds,
    given_of,
    kept_defaults,
    leader_named,
    mask_for,
    read_given,
    unnumbered,
    write_given,
)
from encounters.commands.keeping import absent_hero
from encounters.files.bestiaries import Bestiary
from encounters.files.now import NOW
from encounters.files.templates import known_templates
from encounters.table.table import Table, TableCommand
from encounters.typed_keys import read_setting
from encounters.views.naming import name_in_words
from encounters.views.viewer import Sight, Viewer
from systems.core.dice.notation import parse_dice
from systems.core.errors import Ambiguous, Illegal, Malformed
from systems.core.play.amounts import is_amount
from systems.core.play.effect_phrases import is_statistic
from systems.core.play.fight import Fight
from systems.core.play.words import Words
from systems.core.sheets.schema import Reading, common_keys, kinds_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import N_, _, command_word
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, listed, nearest, slug

_JOINED = re.compile(r"[x×](?P<times>[0-9]+)|(?P<key>[^=]+)=(?P<value>.+)")
#: `hp:59`, `hp59` or `59hp`.
_GLUED = re.compile(r"(?P<key>[^\W\d]+):?(?P<value>[0-9]+)|(?P<before>[0-9]+)(?P<unit>[^\W\d]+)")
_CAPITAL_DIE = re.compile("[DW][0-9]+")
_AFTER_NUMBER = ("hp", "pv", "ac", "ca")
#: “2x Rat”, “Ogre (59 hp)”, “Ogre, hp 59” and “1d4 + 1”.
_RESPELT = {
    r"^([0-9]+) ?[x×] ": r"\1 ",
    r"\(([^()]*\b(?:hp|pv|ac|ca)\b[^()]*)\)": r"\1",
    r", (?=(?:[0-9]+ ?)?(?:hp|pv|ac|ca)\b)": " ",
    r"(d[0-9]+) ([+−-]) (?=[0-9])": r"\1\2",
}
_NUMBER_WORDS = dict(
    zip(("two", "three", "four", "five", "six", "deux", "trois", "quatre", "cinq"), "234562345", strict=True)
)
_FLAGS = ("hidden", "hazard")
_SHORT_FOR = {"as": "name", "at": "pin"}


def templates_at(table: Table) -> Bestiary:
    return known_templates(table.fight.system, table.history.encounter.templates)


def add(table: Table, words: Words, viewer: Viewer) -> str | None:
    fight = table.fight
    reading = Reading(fight.system.name, fight.rules)
    known = combatant_kinds(fight.system)
    words.respell(_RESPELT)
    models = {fighter.name: fighter for fighter in fight.fighters.values()}
    models |= {fighter.group: fighter for fighter in reversed(fight.fighters.values()) if fighter.group}
    templates = templates_at(table)
    count = 1 if _is_a_name(words, [*templates, *models], reading) else _count(words)
    leading = {flag: True for flag in _FLAGS if len(words) > 1 and words.accept(flag)}
    if not words:
        raise Malformed(_("Say whom to add: a template, someone to copy, or a new name."))
    taken = {slug(name) for name in (*models, *templates)} if any(f.alias for f in models.values()) else set()
    models |= {unnumbered(f.alias): f for f in models.values() if f.alias and slug(unnumbered(f.alias)) not in taken}
    literal = words.quoted
    parts = [words.accept(*models, *templates) or words.word()]
    while words and (_only_a_word(words, known, fight) or not _sees_key(words, known, reading)):
        parts.append(words.word())
    name = " ".join(parts)
    groups = [key for key, model in models.items() if key == (model.group or model.name)]
    meant = recognise(name, [*templates, *models], translated=False)
    meant = meant or (None if literal else _loosely(name, [*templates, *groups], reading))
    hero, model, now = absent_hero(table, name), None, {}
    if hero:
        now = {NOW: hero.pop(NOW)}
        given = read_given(fight.system, hero, (), reading)
    elif model := meant and recognise(meant, models, translated=False):
        given = {key: value for key, value in given_of(models[model]).items() if key != "arrives"}
        given |= kept_defaults(fight.system, fight.rules, models[model])
    elif meant:
        given = {"name": meant, **read_given(fight.system, templates[meant], (), reading)}
    elif (
        not literal
        and (number := _NUMBER_WORDS.get(fold(parts[0])))
        and _loosely(" ".join(parts[1:]), [*templates, *groups], reading)
    ):
        line = " ".join([command_word("add"), number, *parts[1:]])
        raise Ambiguous(_("Give the number in figures, or put a name in quotes: {line}", line=line))
    elif not literal and (odd := _unknown_key(parts[1:])):
        raise Illegal(_("Unknown key “{key}”. {hint}", key=odd, hint=hint(odd, known, reading.context)))
    else:
        given = {"name": name}
    is_one_copy = bool(model and models[model].group not in ("", model) and given["alias"])
    if not is_one_copy and (alias := mask_for(given["name"], fight.fighters.values())):
        given["alias"] = alias
    given = {**given, **leading}
    while words:
        given = amended(given, read_setting(known, given, *_key_and_value(words, known, reading), reading))
    reading.check()
    if hero and slug(given["name"]) != slug(name):
        given["player"] = "" if given["player"] == hero["player"] else given["player"]
    elif hero and slug(given["side"]) != slug(str(hero["side"])):
        message = _("{name} comes back on the party's side. For a foe with that sheet, add: as NAME", name=hero["name"])
        raise Illegal(message)
    leader = given.get("acts_with") and _leader(fight, viewer, str(given["acts_with"]))
    if leader:
        given["acts_with"] = leader.id
    given = {"side": leader.side if leader else _opposition(fight), **given}
    given.pop("template", None)
    draft = table.draft()
    draft.override(draft.run.words("join " + json.dumps({"count": count, **write_given(fight.system, given), **now})))
    table.commit(draft, words.canonical)
    if meant or hero or given.get("hazard"):
        return None
    blank = _("No template is called “{name}”, so its sheet has only what you typed.", name=name)
    close = nearest(name, templates, 0.8)
    return f"{blank} {_('Did you mean “{word}”?', word=close)}" if close else blank


def _leader(fight: Fight, viewer: Viewer, name: str) -> Fighter:
    """By the name that the GM sees, if that is a translation."""
    sight = Sight(viewer, fight)
    shown = {slug(sight.name(f)): f.id for f in sight.names.values()}
    shown |= {slug(name_in_words(f.group, fight.system)): f.group for f in sight.names.values() if f.group}
    return leader_named(shown.get(slug(name), name), fight.fighters.values())


def _unknown_key(parts: list[str]) -> str | None:
    """A word of a new name that was meant as a key, of which this game has none."""
    for first, second in pairwise(parts):
        if is_amount(second) and (is_statistic(first) or fold(first) in _AFTER_NUMBER):
            return first
        if is_amount(first) and fold(second) in _AFTER_NUMBER:
            return second
    return None


def _loosely(name: str, candidates: list[str], reading: Reading) -> str | None:
    """The one that a plural or a prefix means. A short name is more likely somebody new."""
    if plural_of := reading.key(name, candidates):
        return plural_of
    bare = _letters(re.sub("ves$", "f", name))
    if len(alike := [known for known in candidates if _letters(known) == bare]) == 1:
        return alike[0]
    starting = {fold(known): known for known in candidates if len(name) > 3 and fold(known).startswith(fold(name))}
    # “Red dragon” begins only the wyrmling's name, but is part of the adult's.
    holding = {fold(known): known for known in candidates if starting and f"-{fold(name)}-" in f"-{fold(known)}-"}
    if len(either := starting | holding) > 1:
        raise Ambiguous(_("“{word}” could be {candidates}.", word=name, candidates=listed(either.values())))
    return next(iter(starting.values()), None)


def _letters(name: str) -> str:
    return re.sub(r"\W", "", fold(name))


def _is_a_name(words: Words, names: list[str], reading: Reading) -> bool:
    """What looks like a die begins a name, as in `D4 droid`, unless it counts someone known, as in `D6 goblins`."""
    if not _CAPITAL_DIE.fullmatch(words.peek()):
        return False
    after = (" ".join(map(words.peek, range(1, end))) for end in range(2, min(len(words), 6) + 1))
    return not any(reading.key(name, names) for name in after)


def _count(words: Words) -> int | str:
    """A number, or the dice that will give one."""
    if len(words) < 2 or words.quoted:
        return 1
    if words.sees_number():
        return words.number(1, MOST_FIGHTERS)
    return str(parse_dice(words.word())) if re.match(r"\(?[0-9]*[dw][0-9]", words.peek(), re.IGNORECASE) else 1


def _glued(word: str, known: Collection[str], reading: Reading) -> tuple[str, str] | None:
    found = _GLUED.fullmatch(word)
    key = found and reading.key(found["key"] or found["unit"], known)
    return (key, found["value"] or found["before"]) if found and key else None


def _short_key(words: Words, known: Collection[str], reading: Reading) -> str | None:
    """Such as `hp`, which is a key only before a number."""
    word = words.peek().removesuffix(":")
    return reading.key(word, known) if is_amount(words.peek(1)) and (word != words.peek() or len(word) <= 4) else None


def _number_first(words: Words) -> bool:
    """As in `59 hp 11 ac`, but not in `Guard 2 hp 59`."""
    keys = sum(fold(words.peek(place)) in _AFTER_NUMBER for place in range(len(words)))
    return words.sees_number() and fold(words.peek(1)) in _AFTER_NUMBER and not is_amount(words.peek(2 * keys))


def _only_a_word(words: Words, known: Collection[str], fight: Fight) -> bool:
    """A key with no value after it may be a part of the name: “Dead zone hazard at 10”, “Lord of Speed”."""
    sheet: type = fight.system.sheet
    following = words.peek(1)
    if not fight.ground and words.sees("zone") and following.isdigit():
        return True
    shared = common_keys(sheet) | (set() if fight.ground else {"zone"})
    wordlike = [*shared, *(kinds_of(sheet) if words.peek().istitle() else ())]
    return bool(words.sees(*wordlike) and (not following or recognise(following, [*known, *_SHORT_FOR], words.context)))


def _sees_key(words: Words, known: Collection[str], reading: Reading) -> bool:
    if words.sees(*known, *_SHORT_FOR) or _JOINED.fullmatch(words.peek()) or _glued(words.peek(), known, reading):
        return True
    return bool(_short_key(words, known, reading) or (_number_first(words)))


def _key_and_value(words: Words, known: Collection[str], reading: Reading) -> tuple[str, str]:
    if joined := _JOINED.fullmatch(words.peek()):
        words.word()
        key, text = ("count", joined["times"]) if joined["times"] else (joined["key"], joined["value"])
    elif glued := _glued(words.peek(), known, reading):
        words.word()
        key, text = glued
    elif _number_first(words):
        text, key = words.word(), words.word()
    elif not words.sees(*known, *_SHORT_FOR) and (short := _short_key(words, known, reading)):
        words.word()
        key, text = short, words.word()
    else:
        key = words.choice([*known, *_SHORT_FOR])
        text = "true" if key in _FLAGS and fold(words.peek()) not in ("true", "false") else words.word()
    if words.peek() == ",":
        words.word()
    return _SHORT_FOR.get(key, key), text


def _opposition(fight: Fight) -> str:
    """The side that a newcomer joins unless told otherwise: the last one without a player."""
    fighters = [fighter for fighter in fight.fighters.values() if not fighter.hazard]
    played = {fighter.side for fighter in fighters if fighter.player}
    return next((fighter.side for fighter in reversed(fighters) if fighter.side not in played), "foes")


COMMANDS = (
    TableCommand(
        "add [N|DICE] TEMPLATE [as NAME] [side SIDE] [hidden] [hazard at N] [KEY VALUE ...]",
        N_("Bring in a template, a copy of someone, or a new name."),
        add,
        plays=True,
    ),
)
