"""An attack roll, as one weapon or as two."""

import re
from typing import NamedTuple

from encounters.combatants import TomlTable
from encounters.importing.monsters.outcomes import NEARLY_ALL, Outcome, damage_at, resisted, stated, unplayed
from encounters.importing.monsters.phrases import DAMAGE, damage_of, first_save, paragraph, says, sentences

_OPENING = re.compile(
    r"\W{0,3}(?:(?P<ways>(?:melee|ranged?)(?:(?: or |/| and )(?:melee|ranged?))?)(?P<sort>(?: [a-z]+){0,3}?)"
    r"(?: attack(?: roll)?)?|(?:weapon |spell )?attack(?: roll)?)?[ :.,;*_]{0,5}"
    r"(?P<bonus>[+-] ?\d{1,2}\b|\d{1,2}(?= to hit))",
    re.IGNORECASE,
)
_AFTER_LEAD_IN = re.compile(r"[.:)]\s(?=(?:Melee|Ranged)[\w ]{0,20} Attack)")
_HIT = re.compile(r"\bHit\b ?[:.;]?[ *_]{0,3}|(?<!to )\bhit: ?")
_RANGE = re.compile(
    r"\branged?:? \(?(\d{1,4})(?: ?(?:ft\.?|feet|'))?(?: ?/ ?(\d{1,4}))?|(\d{1,4})(?: ?ft\.?|')? ?/ ?(\d{1,4})",
    re.IGNORECASE,
)
_DISTANCE = re.compile(r"(\d{1,4}) ?(?:ft|feet|')")
_IN_MELEE = re.compile(r" in melee,? or ")
#: The second figure of “or 8 (1d10 + 3) slashing damage if used with two hands”.
_OTHERWISE = re.compile(r",? or \d[^,.]{0,120}?(?=,? plus |[,.]|$)")
_AT_RANGE = r" (?:at range|(?:if|when) thrown)$"
_SAVED_AGAINST = r"^[ ,(]*(?:(?:or )?half\b.{0,60}\bDC\b|DC ?\d+ \w+ (?:half|negates))"
_RESTRAINS = (
    r"^(?:until th(?:is|e) grapple ends|while grappled),? (?:the target|the creature|target|it) "
    r"(?:is restrained|has the restrained)|\) and (?:is )?restrained"
)
_TWO_HANDS = r"two[ -]hand|both hands"
_MUST = (
    r"^(?:(?:the|a) )?(?:target|creature|it)?:? ?(?:must |has to )?(?:then |also )?"
    r"(?:succeed|makes?|pass)?(?: on| at)?(?: an?)?(?: successful)? ?$"
)
_ANY_TARGET = r"\b(?:one|1|a single) (?:target|creature)[.,]* ?$|(?:ft|feet|')[.,]* ?$"


class Attack(NamedTuple):
    #: By how it is made: `melee`, `ranged` or both.
    weapons: dict[str, TomlTable]
    #: What the GM must see to when it is used.
    reminder: str
    #: Whether the text says more than the weapons do, although nothing that needs a reminder.
    has_more: bool


def read_attack(text: str, name: str, creature: str) -> Attack | None:
    lead_in = _AFTER_LEAD_IN.search(text, 0, 300)
    opening = _OPENING.match(text) or (lead_in and _OPENING.match(text, lead_in.end()))
    if not opening or not (opening["ways"] or says(r"^ ?to hit", text[opening.end() :])):
        return None
    if says(r"^ ?(?:\+|plus\b)", text[opening.end() :]):
        # The bonus is a formula, such as a summoned creature's.
        return None
    first_damage = DAMAGE.search(text, opening.end())
    hit = _HIT.search(text, opening.end(), first_damage.start() if first_damage else len(text))
    if hit:
        aim, start = text[opening.end() : hit.start()], hit.end()
    elif first_damage:
        aim, start = text[opening.end() : first_damage.start()], first_damage.start()
    else:
        return None
    start += len(lead[0]) if (lead := says(r"^(?:the )?(?:target|creature) takes ", text[start:])) else 0
    close, far, rest, choice = _damage(text[start:])
    parts = sentences(rest)
    if len(close) > 1 and says(_SAVED_AGAINST, rest):
        # The last damage is the one that the save is for.
        parts[0] = f"{close.pop()} damage {parts[0]}"
        far = close
    rider = _rider(parts)
    if not close and (not hit or says(r"^\W*\d", rest)):
        return None
    weapon: TomlTable = {"name": name, "attack": f"{int(opening['bonus'].replace(' ', '')):+}"}
    extras = rider.table(name) if rider else {}
    extras = {"rider": extras} if {"resist", "damage"} & extras.keys() else extras
    if extras.get("inflicts") == "grappled" and any(says(_RESTRAINS, part) for part in parts):
        extras["rider"] = {"inflicts": "restrained"}
    if "spell" in (opening["sort"] or "").lower():
        extras["tags"] = ["magical"]
    ways = _ways((opening["ways"] or "").lower(), aim)
    weapons = {
        way: weapon
        | ({"damage": " + ".join(far if way == "ranged" else close)} if close else {})
        | ({"range": reach} if reach else {})
        | extras
        for way, reach in ways.items()
    }
    left = unplayed(parts, [rider], creature) if rider else parts
    whom = "" if says(_ANY_TARGET, aim) else re.sub(r"^.*(?:ft|feet)[.,]* ", "", aim)
    notes = (
        note.strip(" ,.") for note in (text[: opening.start()], whom, "" if says(_TWO_HANDS, choice) else choice, *left)
    )
    reminder = paragraph([note[0].upper() + note[1:] for note in notes if note])
    has_more = bool(says(_TWO_HANDS, choice) or "(" in aim or says(r"reach (?!5\b)\d", aim))
    return Attack(weapons, reminder, has_more) if ways else None


def _damage(text: str) -> tuple[list[str], list[str], str, str]:
    """In melee and at range, then the rest of the text, and any other damage that may be dealt instead."""
    close, end = damage_at(text)
    far, choice = close, ""
    if (
        not close
        and (first := DAMAGE.match(text))
        and says(r"^ (?:if|when|while)\b.{0,80}?\bor \d", text[first.end() :])
    ):
        return [damage_of(first)], [damage_of(first)], "", text
    if close and (found := _IN_MELEE.match(text, end)) and (other := damage_at(text, found.end()))[0]:
        far, end = other
        end += len(tail[0]) if (tail := says(r"^ at range", text[end:])) else 0
    elif close and (found := _OTHERWISE.match(text, end)):
        choice, end = found[0], found.end()
        if says(_AT_RANGE, choice) and (thrown := damage_at(re.sub(_AT_RANGE, "", choice).partition("or ")[2])[0]):
            far, choice = thrown, ""
        if more := says(r"^,? plus ", text[end:]):
            added, after = damage_at(text, end + more.end())
            # Without a comma, it may belong to the second figure alone.
            if added and (more[0].startswith(",") or len(close) == 1):
                close, far, end = close + added, far + added, after
    choice += "".join(f" {found[0]}" for found in DAMAGE.finditer(text, 0, end) if found["choice"])
    return close, far, text[end:].lstrip(" ,.;"), choice


def _rider(parts: list[str]) -> Outcome:
    """What follows a hit, if its first sentence says so."""
    if not parts:
        return Outcome()
    first = re.sub(r"^(?:and|in addition|additionally),? ", "", parts[0], flags=re.IGNORECASE)
    if nearly_all := NEARLY_ALL.match(first):
        first = first[nearly_all.end() :]
    if says(r"subjected to the following effect$", first) and len(parts) > 1:
        return resisted(parts[1:])
    if save := first_save(first):
        before = first[: save.start]
        if says(_MUST, before) or (DAMAGE.match(before) and says(r"\b(?:half|negates)\b", first)):
            return resisted([first, *parts[1:]])
        first = before.partition(" and ")[0]
    first = re.sub(r"^grapples\b|^an? (?:Medium|Large|Huge) or smaller target is grappled", "is grappled", first)
    if says(r"^(?:(?:the |a )?(?:target|creature|it) )?(?:is|has the|becomes|falls) ", first):
        return stated(first, parts[1:])
    return Outcome()


def _ways(said: str, aim: str) -> dict[str, str]:
    """Each with its range. An attack from afar that gives none cannot be played."""
    found = _RANGE.search(aim)
    reach = "/".join(filter(None, found.groups())) if found else ""
    is_close = "melee" in said or (not said and not reach)
    if not reach and "range" in said and (distances := _DISTANCE.findall(aim)):
        reach = distances[-1]
    # “Melee Weapon Attack: … range 5 ft.” is a slip for a reach.
    is_far = bool(reach) and ("range" in said or not is_close or "/" in reach)
    return {way: value for way, value, wanted in (("melee", "", is_close), ("ranged", reach, is_far)) if wanted}
