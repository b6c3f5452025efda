"""How GMs put what an effect does, in English and in French. All is spelt as `fold` leaves it.

These hold whatever the reader's language, since a line is saved in the words in which it was typed.
"""

import re
from collections.abc import Collection

from systems.core.play.effects import SORTS_OF_TEST
from systems.core.play.words import Words
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(map(fold, text.split(", ")))


_USUAL_KEYS = "attack|defen[cs]e|damage|armou?r|ac|initiative|test|save|check|attaque|défense|dégâts|armure"
#: For `Words.respell`: “(3 rounds)”, “5/turn”, “attack - 2” and “Ana's next turn”.
RESPELT = {
    r"\(((?:for |pendant )?[0-9]+ (?:rounds?|turns?|tours?))\)": r"\1",
    r"(?<=\w) ?/ ?(?:round|turn|tour)\b": " per turn",
    rf"\b({_USUAL_KEYS}) ([+−-]) (?=[0-9d])": r"\1 \2",
    r"(?<=\w)['’]s (?:next )?turn\b": " turn",
}
OWN_TURN = _spellings(
    "its turn, its next turn, their turn, their next turn, his turn, his next turn, her turn, her next turn, son tour, "
    "son prochain tour"
)
THIS_TURN = _spellings("turn, the turn, this turn, ce tour")
JOINING = (",", "and", "et")
UNTIL_PASSES = _spellings(
    "until passes, until it passes, until passing, until pass, jusqu'à réussir, jusqu'à réussite, jusqu'à la "
    "réussite de"
)
UNTIL_HURT = _spellings("until hurt, until damaged, until wounded, jusqu'à blessure")
UNTIL_SAVED = _spellings("save ends, (save ends), until save, until saved, until saves, until it saves")
AT_END = _spellings(
    "at end, at the end, at end of turn, at the end of turn, at the end of its turn, en fin, en fin de tour, à la "
    "fin, à la fin du tour"
)
AT_START = _spellings("at start, at start of turn, at the start of its turn, en début de tour")
CANNOT_ACT = _spellings(
    "cannot act, can't act, cant act, can not act, no actions, no action, loses turn, loses its turn, skips turn, ne "
    "peut agir, ne peut pas agir, perd son tour"
)
EACH_TURN = _spellings(
    "per round, per turn, each round, each turn, every round, every turn, a round, a turn, /round, /turn, par tour, "
    "par round, chaque tour, à chaque tour, /tour"
)
SET_PHRASES = UNTIL_PASSES + UNTIL_HURT + UNTIL_SAVED + AT_END + AT_START + CANNOT_ACT + EACH_TURN

_TICKS = {
    **dict.fromkeys(_spellings("takes, take, suffers, loses, subit, perd, prend"), "takes"),
    **dict.fromkeys(_spellings("regains, regain, heals, recovers, regenerates, récupère, regagne, soigne"), "regains"),
}
_KEYS = {
    **dict.fromkeys(_spellings("hit, atk, att, attacks, attack rolls, toucher"), "attack"),
    **dict.fromkeys(_spellings("ac, ca, def, armour class, armor class"), "defence"),
    **dict.fromkeys(_spellings("dmg, damage rolls"), "damage"),
    **dict.fromkeys(_spellings("dr, soak, protection"), "armour"),
    **dict.fromkeys(_spellings("init"), "initiative"),
    **dict.fromkeys(_spellings("tests"), "test"),
    **dict.fromkeys(_spellings("save, saves, saving throws, sauvegarde, sauvegardes"), "save"),
    **dict.fromkeys(_spellings("check, checks, ability checks"), "check"),
    **dict.fromkeys(_spellings("all rolls, everything"), "all"),
}
_STATISTICS = _spellings(
    "speed, movement, move, strength, str, dexterity, dex, constitution, con, intelligence, int, wisdom, wis, "
    "charisma,"
    "cha, agility, perception, tenacity, vitesse, mouvement, force, dextérité, agilité, sagesse, charisme"
)
_ONGOING = re.compile(r"\b(?:ongoing|persistent|dot|continus?|persistants?)\b")
_HARM = re.compile(
    r"\b(?:burn|bleed|poison|venom|fire\b|aflame|ablaze|acid|drown|suffocat|chok|brul|saign|hemorrag|empoisonn|venin|"
    r"feu\b|enflamm|noy[ae]|asphyx)"
)
_HEALING = re.compile(r"\b(?:regen|heal(?:s|ing)?\b|recover|soins?\b|guerison)")
_ROUNDS = _spellings("round, rounds, turn, turns, rd, rds, tour, tours")
_SECONDS = {
    **dict.fromkeys(_spellings("second, seconds, seconde, secondes"), 1),
    **dict.fromkeys(_spellings("minute, minutes, min"), 60),
    **dict.fromkeys(_spellings("hour, hours, heure, heures"), 3600),
}
_LONGEST_PHRASE = 6


def length_of(words: Words, spellings: Collection[str], place: int = 0) -> int:
    """How many words from this place spell one of these; 0 if none do."""
    ahead = [words.peek(at) for at in range(place, min(len(words), place + _LONGEST_PHRASE))]
    return next((count for count in range(len(ahead), 0, -1) if fold(" ".join(ahead[:count])) in spellings), 0)


def key_for(text: str, keys: Collection[str], context: str) -> str | None:
    """What `AC`, `to hit` or `attack` modifies. A game's own key wins."""
    bare = re.sub("^(?:to-|on-|en-|aux?-|a-la-|a-l['’-]?|a-|pour-)", "", fold(text))
    key = recognise(text, keys, context) or recognise(bare, keys, context) or _KEYS.get(bare)
    return "test" if key in SORTS_OF_TEST and key not in keys else key


def tick_for(word: str) -> str:
    return _TICKS.get(fold(word), "")


def is_ongoing(label: str) -> bool:
    return bool(_ONGOING.search(fold(label)))


def speaks_of_harm(label: str) -> bool:
    return is_ongoing(label) or bool(_HARM.search(fold(label)))


def speaks_of_healing(label: str) -> bool:
    return bool(_HEALING.search(fold(label)))


def tells_of_ticking(word: str) -> bool:
    return fold(word) in ("per", "each", "every", "par", "chaque", "hp", "pv", "damage", "dmg", "degats")


def is_statistic(word: str) -> bool:
    return fold(word) in _STATISTICS


def is_rounds(word: str) -> bool:
    return fold(word) in _ROUNDS


def is_time(word: str) -> bool:
    return is_rounds(word) or fold(word) in _SECONDS


def seconds_in(word: str) -> int:
    return _SECONDS.get(fold(word), 0)


def short_duration(word: str) -> int:
    """The rounds in `3r` or `3rounds`; 0 for any other word."""
    found = re.fullmatch(r"([0-9]{1,3})(?:r|rds|rounds?|tours?)", fold(word))
    return int(found[1]) if found else 0
