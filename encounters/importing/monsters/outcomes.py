"""What a hit or a failed save does: damage, a condition, and how long that lasts."""

import re
from dataclasses import dataclass, field, replace

from encounters.combatants import TomlTable
from encounters.importing.monsters.phrases import CONDITIONS, DAMAGE, TYPES, Save, damage_of, first_save, says
from encounters.importing.stat_block import SCORES
from systems.core.play.words import quote

_MORE = re.compile(r",? ?(?:plus|and|\+) (?:an (?:extra|additional) |takes? )?", re.IGNORECASE)
_EACH_TURN = r",? at (?:the )?(start|beginning|end) of each of (?:its|their|the target's) turns"
#: After these, damage is not dealt by every hit.
_NOT_ALWAYS = re.compile(
    r",? ?\(?(?:if|when|while|unless|against|to (?!the target)|at (?:the )?(?:start|beginning|end)|every|for e|per|each"
    r"|on a (?:critical|fail\w+)|but only|(?:in )?(?:[\w']+ ){1,3}form)\b",
    re.IGNORECASE,
)
_HALVED = r"\bhalf(?: as much| the| of the| that| damage|\)|$| \w+ damage| on a succ| if made| with a succ)"
_VICTIM = r"(?:(?:the|a|an|each|that|any) )?(?:target|creature|it|they)s?"
_CONDITION = re.compile(
    r"(?:^|\b(?:be|being|becomes?|becoming|is|are|falls?|falling|(?<!not )(?<!n't )knocked|and|ha(?:s|ve) the) )"
    r"(?:also )?(?:magically |permanently )?"
    rf"({'|'.join(word for word in CONDITIONS if word not in ('exhaustion', 'invisible'))})\b",
    re.IGNORECASE,
)
#: Whom a rider touches. These take in nearly every hero, so it is played, and the GM is told of the exception.
NEARLY_ALL = re.compile(
    r"if (?:the target|target|it) is (?:an? )?(?:(?:medium|med|large|huge) or smaller(?: creature)?"
    r"|(?:living |non-\w+ )?creature(?: (?:other than|that isn't|that is not) [\w ]{1,40})?|humanoid"
    r"|not (?:an? )?(?:undead|construct)[\w ]{0,20})[,:] ?",
    re.IGNORECASE,
)
#: Where a clause stops being about everyone who is hit, or who fails.
_ASIDE = re.compile(r"\b(?:if|unless|when|while|until|provided|instead|otherwise|after|or|half)\b|;", re.IGNORECASE)
_FAILURE = re.compile(
    r"^(?:(?:First )?Failure:|On a fail(?:ure|ed sav(?:e|ing throw)),?"
    r"|If (?:it|the [\w ]{1,20}|a \w+) fails(?: the save)?,"
    r"|(?:A|Any|Each|The) (?:creature|target) that fails(?: the sav(?:e|ing throw))?(?= (?:takes|is|becomes|falls)))"
    r" ?(.*)|(.*?) on a fail(?:ure|ed sav)",
    re.IGNORECASE,
)
_REPEATS = (
    r"(?:repeats?|re-save).{0,40}? end of (?:each of|its next)|end of (?:each of )?its (?:next )?turn.{0,30}? repeat"
)
_ESCAPE = r"escape DC ?(\d{1,2})\b|DC (\d{1,2}) Str(?:ength)? (?:\(Athletics\) )?check"
_ROUNDS_IN = {"round": 1, "min": 10}
#: A sentence in these words alone says nothing but what is played.
_PLAYED_WORDS = frozenset(
    (
        *re.findall(
            r"\S+",
            """a affected all also an and any are area as at aware be become becomes becoming being by can choice
            condition cone creature creatures cube cylinder d damage dc each effect emanation end ending ends escape
            failed failure fall falling falls feet first foot for ft half has have hear hit if in is it its
            itself knocked line long made magic magically make makes min minute minutes much must negates next of on
            one only or plus radius re repeat repeats round rounds s save saves saving see sphere start succeed success
            successful take takes taking target targets that the their they this throw turn turns until wide with
            within against""",
        ),
        *TYPES,
        *SCORES,
        *(score[:3] for score in SCORES),
    )
)


@dataclass
class Outcome:
    damage: list[str] = field(default_factory=list)
    #: The save that avoids it, or halves it.
    resist: str = ""
    half: bool = False
    condition: str = ""
    #: Such as “takes 1d6 fire”.
    ongoing: str = ""
    duration: str = ""
    escape: int | None = None

    def __bool__(self) -> bool:
        return bool(self.damage or self.condition or self.ongoing)

    def table(self, label: str) -> TomlTable:
        """`label` names an effect that is no condition."""
        effect = " ".join(filter(None, (self.condition or quote(label), self.ongoing, self.duration)))
        table: TomlTable = {
            "resist": self.resist,
            "damage": " + ".join(self.damage),
            "half": self.half and bool(self.damage),
            "inflicts": effect if self.condition or self.ongoing else "",
            "escape": self.escape,
        }
        return {key: value for key, value in table.items() if value}


def damage_at(text: str, start: int = 0) -> tuple[list[str], int]:
    """The damage that is always dealt, from “7 (2d6) fire damage plus …”, and where its words end."""
    parts: list[str] = []
    end = start
    while (found := DAMAGE.match(text, start)) and not _NOT_ALWAYS.match(text, found.end()):
        parts.append(damage_of(found))
        end = found.end()
        if not (more := _MORE.match(text, end)):
            break
        start = more.end()
    return parts, end


def stated(clause: str, following: list[str]) -> Outcome:
    """From a clause such as “takes 7 (2d6) fire damage and is knocked prone”."""
    clause = re.sub(rf"^[ ,:]*(?:and )?(?:{_VICTIM} )?", "", clause, flags=re.IGNORECASE)
    aside = _ASIDE.search(clause)
    certain = clause[: aside.start()] if aside else clause
    outcome = Outcome()
    if first := DAMAGE.search(certain):
        if each_turn := re.match(_EACH_TURN, clause[first.end() :]):
            outcome.ongoing = f"takes {damage_of(first)}" + " at end" * (each_turn[1] == "end")
        elif says(r"^$|\btak(?:es?|ing) (?:an (?:extra|additional) )?$", certain[: first.start()]):
            outcome.damage = damage_at(clause, first.start())[0]
    if condition := _CONDITION.search(certain):
        outcome.condition = condition[1].lower()
        escape = says(_ESCAPE, " ".join([clause, *following[:2]]))
        if escape and outcome.condition in ("grappled", "restrained"):
            outcome.escape = int(escape[1] or escape[2])
        outcome.ongoing = outcome.ongoing or _while_it_lasts(outcome.condition, following)
    if outcome.condition != "prone":
        outcome.duration = _duration(clause)
    return outcome


def _while_it_lasts(condition: str, following: list[str]) -> str:
    for sentence in following[:1]:
        found = DAMAGE.search(sentence)
        if found and says(rf"^While {condition}", sentence) and re.match(_EACH_TURN, sentence[found.end() :]):
            return stated(sentence[found.start() :], []).ongoing
    return ""


def _duration(clause: str) -> str:
    if found := says(r"until (?:the )?(start|beginning|end) of (.{1,40}?) next turn", clause):
        whose = "target" if says(r"^(?:its|their|(?:the |that )?(?:target|creature)'?s)$", found[2]) else "user"
        return f"until {'end' if found[1].lower() == 'end' else 'start'} of {whose}"
    if says(r"\b(?:1|one|an) hour\b", clause):
        return "for 1 hour"
    found = says(r"\b(\d{1,2}|one) (round|min)", clause)
    rounds = (int(found[1]) if found[1].isdigit() else 1) * _ROUNDS_IN[found[2].lower()] if found else 0
    return f"for {rounds} round{'s' * (rounds > 1)}" if rounds else ""


def resisted(parts: list[str]) -> Outcome:
    """From sentences of which the first asks for a save. Empty if what a failure does cannot be played."""
    save = first_save(parts[0])
    if save is None:
        return Outcome()
    outcome = stated(_failure(parts, save), parts[1:])
    if outcome.damage and not outcome.condition:
        also = (stated(part[found.end() :], []) for part in parts[1:3] if (found := NEARLY_ALL.match(part)))
        outcome = replace(next(also, outcome), damage=outcome.damage)
    is_magical = says(r"\bmagically\b|against this magic", parts[0])
    outcome.resist = save.test + " magical" * bool(is_magical)
    about_the_save = (*parts[:4], *(sentence for sentence in parts[4:] if says("succe", sentence)))
    outcome.half = any(says(_HALVED, one) and not says("regains|equal to half", one) for one in about_the_save)
    if outcome.condition != "prone" and says(_REPEATS, " ".join(parts)):
        outcome.duration = f"until passes {outcome.resist}"
    elif outcome.condition == "unconscious" and says(r"takes (?:any )?damage", " ".join(parts)):
        outcome.duration = "until hurt"
    return outcome


def _failure(parts: list[str], save: Save) -> str:
    before, after = parts[0][: save.start], parts[0][save.end :]
    if says(r"^ ?(?:half|negates)", after):
        return before.rpartition(":")[2].rstrip("( ")
    if says(r"\bhalf\b", before) and (first := DAMAGE.search(before)):
        return before[first.start() :]
    if says(r"\b(?:who|that) fails? an? $", before):
        return after
    if found := says(r"^(?: against [\w' ]{1,40}?| \([^()]{1,40}\))?,? or (.*)", after):
        return found[1]
    for sentence in (after, *parts[1:3]):
        if found := _FAILURE.search(sentence.lstrip(",: ")):
            return found[1] or found[2] or ""
    return ""


def unplayed(parts: list[str], outcomes: list[Outcome], creature: str) -> list[str]:
    """The sentences that say more than the outcomes do."""
    known = {*_PLAYED_WORDS, *re.findall(r"[a-z]+", creature.lower()), *(outcome.condition for outcome in outcomes)}
    played = " ".join(f"{' '.join(outcome.damage)} {outcome.ongoing}" for outcome in outcomes)
    if not any(outcome.duration or outcome.ongoing for outcome in outcomes):
        known -= {"round", "rounds", "min", "minute", "minutes", "turn", "turns"}
    if not any(outcome.duration.startswith("until passes") for outcome in outcomes):
        known -= {"re", "repeat", "repeats"}
    return [
        sentence
        for sentence in parts
        if not known.issuperset(re.findall(r"[a-z]+", sentence.lower()))
        or any(damage_of(found) not in played or found["choice"] for found in DAMAGE.finditer(sentence))
    ]
