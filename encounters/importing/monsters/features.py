"""Sort a creature's traits and actions into what is played and what is kept as text."""

import re
import textwrap
from collections.abc import Collection, Iterator

from encounters.combatants import TomlTable
from encounters.importing.monsters.abilities import read_ability
from encounters.importing.monsters.headings import Heading, read_heading
from encounters.importing.monsters.multiattack import Usable, read_multiattack
from encounters.importing.monsters.options import Option, with_options
from encounters.importing.monsters.phrases import AMOUNT, dice_of, paragraph, says, sentences
from encounters.importing.monsters.weapons import read_attack
from encounters.importing.stat_block import Feature, StatBlock
from systems.core.wording.text import fold

LONGEST_TEXT = 4000
#: When a trait or a reaction may matter. The first that fits is taken.
_MOMENTS = {
    "action": r"\bspellcast|can (?:innately )?cast\b",
    "falls": r"^(?:when|if) (?:it|the [\w' -]{1,30}) (?:dies|is (?:killed|destroyed|reduced to 0)|drops to 0)"
    r"|reduces? (?:it|the [\w -]{1,30}) to 0",
    "hurt": r"(?<!and )(?<!then )\bhits (?:it|the [\w -]{1,30}) with|would hit it|that hits the|is subjected to"
    r"|(?:if|when|whenever) (?:it|the [\w -]{1,30}) takes [\w ,]{0,30}damage",
    "turn": r"(?:start|end) of (?:each of )?(?:its|the [\w' -]{1,30}) turns?|starts its turn|bonus action|once per turn"
    r"|then hits|extra \d+ \(|advantage on (?:\w+ ){0,2}attack|\bDC \d+ \w+ sav",
}
#: With one of these, a trait that is usually played is not the usual one, and stays text.
_USUALLY_PLAYED = ("magic-resistance", "pack-tactics", "regeneration")
_PROVISO = r"\b(?:while|unless|when(?:ever)?|only|except|two|three)\b"
#: What stops a regeneration is left to the GM, but what it needs in order to work cannot be assumed.
_ONLY_IF = (
    r"^(?:while|if|when)|\b(?:while|if|when) (?!it has at least|(?:it |the \w+ )?(?:isn't|is not|hasn't|has not))"
)


class Features:
    def __init__(self, block: StatBlock, refused: Collection[str]) -> None:
        """`refused` names the weapons and abilities that the game would not take, which are then kept as text."""
        self.weapons: list[TomlTable] = []
        self.abilities: list[TomlTable] = []
        self.legendary: list[TomlTable] = []
        self.texts: list[TomlTable] = []
        self.counters: TomlTable = {}
        self.short_rest: list[str] = []
        #: The sheet's other keys.
        self.keys: TomlTable = {}
        #: For each action, whether it is played.
        self.actions: list[tuple[str, bool]] = []
        self._block, self._refused = block, refused
        self._usable: dict[str, Usable] = {}
        self._is_magical = False
        features = list(with_options(block.features))
        for feature, _options in features:
            if feature.section in ("trait", "reaction", "lair", "mythic", "other"):
                self._trait(feature)
        actions = [pair for pair in features if pair[0].section in ("action", "bonus")]
        # A Multiattack comes first in the book, and names those that follow.
        order = sorted(range(len(actions)), key=lambda index: _is_multiattack(actions[index][0]))
        played = {index: self._action(*actions[index]) for index in order}
        self.actions = [(read_heading(pair[0].heading).name, played[index]) for index, pair in enumerate(actions)]
        for feature, _options in features:
            if feature.section == "legendary":
                self._legendary(feature)

    def keep(self, name: str, text: str, when: str = "") -> None:
        text = " ".join(text.split())
        pieces = textwrap.wrap(text, LONGEST_TEXT) if len(text) > LONGEST_TEXT else [text] * bool(text)
        for index, piece in enumerate(pieces):
            self.texts.append({"name": name[:80], "text": piece} | ({"when": when} if when and not index else {}))

    def _trait(self, feature: Feature) -> None:
        heading, text = read_heading(feature.heading), feature.text
        name, is_brief = fold(heading.name), len(sentences(text)) <= 1
        regains = says(r"regains (\d{1,3}) (?:hit points|hp) at (?:the )?start of (?:each of )?(?:its|\w+) turn", text)
        always = not (heading.proviso or says(_PROVISO, text))
        if name in ("magic-resistance", "pack-tactics") and says(r"\badvantage", text) and always:
            self.keys[name.replace("-", "_")] = True
        elif name == "legendary-resistance" and heading.counter:
            self.keys["legendary_resistances"] = heading.counter["max"]
            if says(r"\binstead,? \w", text):
                self.keep(feature.heading, text, "turn")
                return
        elif name == "sneak-attack" and (extra := says(rf"extra {AMOUNT} damage.*\badvantage", text)):
            self.keys["sneak_attack"] = dice_of(extra)
        elif says(r"weapon attacks are magical", text):
            self._is_magical = True
            self.keep(feature.heading, text)
            return
        elif name == "regeneration" and regains and not says(_ONLY_IF, sentences(text)[0]):
            self.keys["effects"] = [f"Regeneration regains {regains[1]}"]
            is_played = says(r"turns?(?: if it has at least 1 (?:hit point|hp))?$", sentences(text)[0])
            self.keep(feature.heading, paragraph(sentences(text)[1:]) if is_played else text, "hurt")
            return
        else:
            is_counted = says(r"included in (?:the|its) attack", text) or feature.section == "other"
            when = next((moment for moment, pattern in _MOMENTS.items() if says(pattern, text[:600])), "")
            label, when = feature.heading, when or "turn" * (name in _USUALLY_PLAYED)
            if feature.section in ("lair", "mythic"):
                label, when = f"{label} ({feature.section})", "turn"
            elif feature.section == "reaction":
                label, when = f"{label} (reaction)", when or "action"
            self.keep(label or "?", text or feature.heading, "" if is_counted else when)
            return
        self.keep(feature.heading, "" if is_brief else text)

    def _action(self, feature: Feature, options: list[Option]) -> bool:
        heading = read_heading(feature.heading)
        if _is_multiattack(feature) and "multiattack" not in self.keys and not heading.counter:
            return self._multiattack(feature)
        extra: TomlTable = {"bonus": True} if feature.section == "bonus" else {}
        when = "turn" if extra else "action"
        played = False
        for name, text in options or [(heading.name, feature.text)]:
            if self._play(name, text, heading, extra, feature.text.partition(name)[0] if options else ""):
                played = True
            else:
                self._usable.setdefault(name, Usable())
                self.keep(feature.heading.replace(heading.name, name) + " (bonus action)" * bool(extra), text, when)
        if options:
            if not says(r"^[^.]*one of the following[^.]*\.?\s*$", lead := feature.text.partition(options[0][0])[0]):
                self.keep(heading.name, lead, when)
            first = next((self._usable[name] for name, _text in options if any(self._usable[name])), Usable())
            self._usable.setdefault(heading.name, first)
        return played

    def _multiattack(self, feature: Feature) -> bool:
        routines, is_whole = read_multiattack(feature.text[:LONGEST_TEXT], self._usable)
        if routines:
            self.keys["multiattack"] = routines if len(routines) > 1 else routines[0]
        if not is_whole or "(" in feature.heading + feature.text:
            self.keep(feature.heading, feature.text, "turn")
        return bool(routines)

    def _play(self, name: str, text: str, heading: Heading, extra: TomlTable, lead: str = "") -> bool:
        """Add the action as weapons or as an ability, if it reads as one. `lead` comes before it, as an option."""
        written, name = name, self._free_name(name)
        if name in self._refused or len(text) > LONGEST_TEXT:
            return False
        counter = heading.counter
        if attack := read_attack(text, name, self._block.name):
            if "legendary" in extra:
                return False
            tables = {way: weapon | self._tags() | extra for way, weapon in attack.weapons.items()}
            if len(tables) > 1:
                tables["ranged"]["name"] = self._free_name(f"Ranged {name}")
            self.weapons += tables.values()
            described, reminder = text * attack.has_more, attack.reminder
        elif ability := read_ability(text, name, self._block.name, lead):
            tables = {"ability": ability.table | extra}
            self.abilities += tables.values()
            counter = counter or ({"max": 1, "refill": "fight"} if ability.works_once else None)
            described, reminder = ability.described, ability.reminder
        else:
            return False
        key = re.sub(r"\W+", "_", fold(heading.name)).strip("_")[:40] or "uses"
        names = {way: str(table["name"]) for way, table in tables.items()}
        for table in tables.values() if counter else ():
            self.counters[key], table["uses"] = counter, key
        if counter and heading.rests_briefly and key not in self.short_rest:
            self.short_rest.append(key)
        self._usable.setdefault(written, Usable(**names, is_limited=bool(counter or extra)))
        self.keep(name, described)
        for own in names.values():
            self.keep(own, f"{heading.proviso}. {reminder}" if heading.proviso else reminder, "attack")
        return True

    def _tags(self) -> TomlTable:
        return {"tags": ["magical"]} if self._is_magical else {}

    def _free_name(self, name: str) -> str:
        taken = {fold(str(table["name"])) for table in (*self.weapons, *self.abilities)}
        return next(one for one in _numbered(name) if fold(one) not in taken)

    def _legendary(self, feature: Feature) -> None:
        heading, text = read_heading(feature.heading), feature.text
        uses = says(r"take (\d) legendary|Uses: (\d)", f"{self._block.legendary_rule} {text}")
        self.keys.setdefault("legendary_actions", int(uses[1] or uses[2]) if uses else 3)
        does, *others = self._named_in(text) or [""]
        if does:
            self.keep(f"{heading.name} (legendary)", text if says(r"\b(?:or|and|if)\b|\. ", text) else "")
        elif self._play(heading.name, text, heading, {"legendary": True}):
            does = str(self.abilities[-1]["name"])
        else:
            matters = says(r"\dd\d|\bDC\b|spell|cantrip|(?<!opportunity )\battack|\buses\b", text)
            self.keep(f"{feature.heading} (legendary)", text, "turn" if matters else "")
        if does:
            self.legendary.append({"name": heading.name, "does": does, "cost": heading.cost})
        self.legendary += (
            {"name": f"{heading.name}: {other}", "does": other, "cost": heading.cost} for other in others
        )

    def _named_in(self, text: str) -> list[str]:
        """The actions in “The dragon makes a claw attack or tail attack”."""
        found = says(r"^[^.:]{0,80}?\b(?:makes (?:a|an|one)|uses|attacks(?: once)? with) ([^.]{1,80})", text)
        if not found or says(r"\b(?:if|when|each|twice|two)\b", found[0]) or says(r"\bDC\b", text):
            return []
        wanted = found[1].partition(" and ")[0].split(" or ")
        read = [read_multiattack(f"It makes two {one}", self._usable).routines for one in wanted]
        return list(dict.fromkeys(routines[0][0] for routines in read if routines)) if read[0] else []


def _is_multiattack(feature: Feature) -> bool:
    return bool(says(r"^multi-? ?attack", feature.heading))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in range(2, 10_000))
