"""A Multiattack's sentences, as lists of the weapons and abilities to use."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, islice, product
from typing import NamedTuple

from encounters.importing.monsters.phrases import COUNTS, says, sentences

MOST_ROUTINES = 8
_COUNT = "|".join(COUNTS)
_ANOTHER_WAY = re.compile(
    rf"[,—]? ?\bor,? (?=(?:(?:it|he|she|they|the \w+) )?(?:can )?(?:(?:makes?|throws?) )?(?:{_COUNT})\b"
    r"|(?:it )?(?:can )?(?:uses?|attacks)\b)"
)
_TOTAL = re.compile(rf"\b({_COUNT}) (?:\w+ ){{0,2}}attacks ?(?::|;|—| - |,(?= (?:{_COUNT}) with))")
_EXCEPTION = r"\b(?:replace|in place of|instead of|substitut|forgo|can't|cannot)|^(?:if|when|while)\b"
_CAN = r"^(?:it|he|she|they|the(?: [\w'-]+){1,3}) can "
_REPLACES = (
    _CAN + r"(?:use|make(?: one| an?)?) (?P<new>.+) (?:in place|instead) of (?:one|an?|its(?! two| three)) (?P<old>.+)",
    _CAN + r"replace (?:one|an?) (?P<old>.+) with (?:(?:a|one) use of |use of |an? |one )?(?P<new>.+)",
)
#: The number of attacks is rolled, too large to list, or depends on something.
_UNCOUNTED = r"\b(?:\d*d\d+|eleven|twelve|\w+teen|twenty|1[1-9]|while|when|unless)\b"
_ANY_ATTACK = r"^(?:of (?:its|those|these|the) |other )?attacks?$"
_ASIDE = re.compile(r",? (?:only one of which|each of which|but\b|if (?!it can|available|able)|and casts)")
_SUBJECT = re.compile(rf"^(?:(?!\b(?:{_COUNT}) ).)*?\b(?=(?:makes?|uses?|can|attacks)\b)")
_FILLER = frozenset(("attack", "attacks", "melee", "ranged", "weapon", "with", "its", "his", "her", "their", "the"))


class Usable(NamedTuple):
    """What an action became. All empty if it is not played."""

    melee: str = ""
    ranged: str = ""
    ability: str = ""
    is_limited: bool = False


@dataclass
class _Slot:
    """So many uses of any one of these."""

    count: int
    choices: list[Usable] = field(default_factory=list)
    #: The words after the count, while no action has been named.
    words: list[str] = field(default_factory=list)


class Multiattack(NamedTuple):
    routines: list[list[str]]
    #: Whether they are all that the text allows.
    is_whole: bool


def read_multiattack(text: str, actions: Mapping[str, Usable]) -> Multiattack:
    """`actions` has every action of the creature, by name."""
    routines: list[list[str]] = []
    opening: list[str] = []
    is_whole = True
    for sentence in sentences(re.sub(r" ?\([^()]*\)", "", text.replace("--", "—"))):
        sentence = sentence.lower()
        if swapped := _with_one_replaced(sentence, routines or [opening], actions):
            routines, opening = (routines + swapped, opening) if routines else ([opening, *swapped], [])
            continue
        only_once = [
            one for slot in _slots(sentence.partition("only one of which")[2], actions) for one in slot.choices
        ]
        if aside := _ASIDE.search(sentence):
            sentence, is_whole = sentence[: aside.start()], False
        ways = [] if says(_EXCEPTION, sentence) else list(_ways(sentence, actions))
        found = [routine for way, _whole in ways for routine in way]
        if only_once:
            found = _at_most_once(found, only_once[0])
        is_whole &= bool(ways) and all(whole for _way, whole in ways)
        if not says(rf"\b(?:{_COUNT})\b", sentence) and not routines:
            opening = found[0] if found else opening
        elif not routines or says(r"^(?:alternat|or\b|in \w+ form)|\binstead\b", sentence):
            routines += found
        elif says(r"\b(?:also|then)\b", sentence) and len(found) == 1:
            routines = [routine + found[0] for routine in routines]
        else:
            is_whole = False
    whole = [opening + routine for routine in routines] or [opening]
    distinct = [list(routine) for routine in dict.fromkeys(map(tuple, whole))]
    if all(len(routine) < 2 for routine in distinct):
        return Multiattack([], False)
    return Multiattack(distinct[:MOST_ROUTINES], is_whole and len(distinct) <= MOST_ROUTINES)


def _with_one_replaced(sentence: str, routines: list[list[str]], actions: Mapping[str, Usable]) -> list[list[str]]:
    """For “It can use Sting in place of one bite attack”."""
    found = next(filter(None, (says(pattern, sentence) for pattern in _REPLACES)), None)
    if not found:
        return []
    new, old = ([one for slot in _slots(found[part], actions) for one in slot.choices] for part in ("new", "old"))
    if len(new) != 1 or not any(new[0]) or not (old or says(_ANY_ATTACK, found["old"])):
        return []
    name = new[0].melee or new[0].ranged or new[0].ability
    replaceable = {way for one in old or actions.values() for way in (one.melee, one.ranged)} - {name}
    last_places = ((routine, {one: at for at, one in enumerate(routine) if one in replaceable}) for routine in routines)
    return [[*routine[:at], name, *routine[at + 1 :]] for routine, places in last_places for at in places.values()]


def _at_most_once(routines: list[list[str]], action: Usable) -> list[list[str]]:
    name = action.melee or action.ranged or action.ability
    others = [routine for routine in routines if name not in routine]
    return [[*routine[1:], name] for routine in others if name] + others


def _ways(sentence: str, actions: Mapping[str, Usable]) -> Iterator[tuple[list[list[str]], bool]]:
    """For each alternative, its routines, and whether all that it names is played."""
    total = _TOTAL.search(sentence)
    before, listed = (sentence[: total.start()], sentence[total.end() :]) if total else ("", sentence)
    first = [slot for slot in _slots(before, actions) if slot.choices]
    for index, way in enumerate(_ANOTHER_WAY.split(listed)):
        slots = _slots(way, actions)
        if total and not index and len(slots) == 1 and not says(rf"\b(?:{_COUNT})\b", way):
            slots[0].count = COUNTS[total[1]]
        options = [_options(slot, way, actions) for slot in first + slots]
        is_understood = all(slot.choices or option for slot, option in zip(first + slots, options, strict=True))
        is_understood = is_understood and not says(_UNCOUNTED, way)
        if not slots or not is_understood or (total and not index and _sum(slots) < COUNTS[total[1]]):
            yield [], False
            continue
        is_played = all(options) and all(any(choice) for slot in slots for choice in slot.choices)
        picks = islice(product(*filter(None, options)), MOST_ROUTINES + 1)
        yield [routine for pick in picks if (routine := [name for part in pick for name in part])], is_played


def _sum(slots: list[_Slot]) -> int:
    return sum(slot.count for slot in slots)


def _slots(text: str, actions: Mapping[str, Usable]) -> list[_Slot]:
    # The creature's own name may be that of an action, as a spear guard's is.
    text = _SUBJECT.sub("", text)
    words = re.findall(r"[\w'-]+", text)
    slots: list[_Slot] = []
    at, is_choice = 0, False
    while at < len(words):
        word, (action, length) = words[at], _named(words[at:], actions)
        is_open = bool(slots) and not slots[-1].choices
        if action:
            if not (is_open or (slots and is_choice)):
                slots.append(_Slot(1))
            slots[-1].choices.append(action)
        elif word in COUNTS and words[at - 1 : at] != ["each"] and words[at + 1 : at + 2] != ["target"]:
            follows = word in ("once", "twice", "thrice") or words[at + 1 : at + 2] == ["times"]
            if follows and slots and not is_open and words[at + 1 : at + 2] != ["with"] and words[at - 1] != "and":
                slots[-1].count = COUNTS[word]
            else:
                slots.append(_Slot(COUNTS[word]))
        elif re.fullmatch(r"\d*d\d+|many|number|each", word) and not slots:
            return []
        elif is_open:
            slots[-1].words.append(word)
        is_choice = word == "or" or (is_choice and word in _FILLER and not action) or _lists_choices(words, at + length)
        at += length or 1
    return slots


def _lists_choices(words: list[str], at: int) -> bool:
    """In “claw, bite or tail” the “or” comes late."""
    return "or" in words[at + 1 : at + 4] and not {"and", *COUNTS} & {*words[at : words.index("or", at + 1)]}


def _named(words: list[str], actions: Mapping[str, Usable]) -> tuple[Usable | None, int]:
    """The action that these words begin with. Its last word will do, if no other ends so."""
    stems = {name: [_stem(word) for word in re.findall(r"[\w'-]+", name.lower())] for name in actions}
    said = [_stem(word) for word in words[:6]]
    for name in sorted(stems, key=lambda name: -len(stems[name])):
        if stems[name] and said[: len(stems[name])] == stems[name] and words[0] not in _FILLER:
            return actions[name], len(stems[name])
    ending = [name for name in stems if stems[name][-1:] == said[:1] and words[0] not in _FILLER]
    return (actions[ending[0]], 1) if len(ending) == 1 else (None, 0)


@lru_cache(maxsize=1024)
def _stem(word: str) -> str:
    return re.sub(r"(?:ves|fe?|ies|y|es|s|e)$", "", word)


def _options(slot: _Slot, way: str, actions: Mapping[str, Usable]) -> list[list[str]]:
    is_ranged = "ranged" in slot.words or "throw" in way
    if slot.choices:
        names = [(one.ranged if is_ranged else "") or one.melee or one.ranged or one.ability for one in slot.choices]
        names = list(dict.fromkeys(filter(None, names)))[:MOST_ROUTINES]
        return _mixed(names, slot.count) if "any combination" in way else [[name] * slot.count for name in names]
    kind = slot.words[: slot.words.index("attacks")] if "attacks" in slot.words else slot.words[:-1] or ["?"]
    if not {"melee", "ranged", "weapon", "or"}.issuperset(kind) or "with its" in " ".join(slot.words):
        return []
    weapons = [one for one in actions.values() if not one.is_limited]
    names = [one.melee for one in weapons if one.melee and ("melee" in kind or not is_ranged)]
    names += [one.ranged for one in weapons if one.ranged and (is_ranged or "melee" not in kind)]
    if "different" in slot.words:
        return [list(pick) for pick in islice(combinations(names, slot.count), MOST_ROUTINES)]
    return _mixed(names, slot.count)


def _mixed(names: list[str], count: int) -> list[list[str]]:
    """First each one alone."""
    mixes = islice(combinations_with_replacement(names, count), 100)
    return [[name] * count for name in names] + [list(mix) for mix in mixes if len(set(mix)) > 1]
