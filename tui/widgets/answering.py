"""What the keys are making of the present prompt: which option, with which weapon and twists, or which dice."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import inf

from encounters.views.cards import CardView
from encounters.views.prompts import OptionView, PromptView, Suggestion
from systems.core.dice.distribution import Odds
from systems.core.dice.faces import AZERTY_DIGITS
from systems.core.errors import Refused
from systems.core.play.action_options import Twist
from systems.core.play.words import quote
from systems.core.wording.text import fold
from tui.settings import Settings
from tui.widgets.dice_field import DiceField
from tui.widgets.gauges import health_text
from tui.widgets.lineup import Lineup

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_MOST_MODIFIER = 99


@dataclass
class PromptRow:
    """One row of the prompt."""

    option: OptionView
    key: str
    #: How many copies, alike in every way, this target stands for.
    alike: int = 1
    target: CardView | None = None
    #: For a row of its own that holds the suggestion, with its weapon and twists.
    suggestion: Suggestion | None = None
    #: For a target out of reach: the attack that is ruled out. `option` is then the run toward it, if there is one.
    beyond: OptionView | None = None

    @property
    def health(self) -> str:
        """Of a target who is hurt."""
        return health_text(self.target) if self.target and self.target.is_hurt else ""


def _with_keys(options: Sequence[OptionView], taken: Collection[str]) -> list[PromptRow]:
    """Give each option its letter, or a free one from its command. Those that differ in target or zone share it."""
    keys: dict[str, str] = {}
    entries = []
    spoken_for = {"a", *(option.key for option in options)}
    for option in options:
        # An ability has a letter of its own name, and never one that attacks or passes.
        ability = option.ability
        kind = (
            f"{option.verb} {ability}" if ability else option.verb if option.target or option.zone else option.command
        )
        if kind not in keys:
            candidates = (
                [letter for letter in fold(ability) + _LETTERS if letter in _LETTERS and letter not in spoken_for]
                if ability
                else [*re.findall(r" ([0-9])$", kind), option.key, *kind.rpartition(" ")[2], *_LETTERS]
            )
            keys[kind] = next(
                (key for key in candidates if key.isalnum() and key not in taken and key not in keys.values()), ""
            )
        entries.append(PromptRow(option, keys[kind]))
    return entries


def _likeness(card: CardView) -> object:
    """Equal for copies that there is no reason to choose between."""
    looks = card.hidden, card.condition, card.zone, card.engaged
    return (card.group, looks, repr(card.figures), repr(card.effects)) if card.group else card.id


class Answer:
    def __init__(self, prompt: PromptView, lineup: Lineup, taken: Collection[str], settings: Settings) -> None:
        self.prompt = prompt
        self._lineup, self._taken = lineup, taken
        options = prompt.options
        self.weapons = list(dict.fromkeys(option.weapon for option in options if option.is_attack))
        self._beyond = prompt.choice.out_of_reach if prompt.choice else []
        usual = next((option.weapon for option in options if option.command == prompt.default), "")
        self.weapon = usual or next(iter(self.weapons), "")
        self.chosen: dict[str, str] = {}
        self.modifier = 0
        #: The rows are the attack's twists, not the options.
        self.twisting = False
        self.twist_cursor = 0
        self.field = DiceField(prompt.dice, settings.one_key_dice)
        #: The damage of an attack that the table has settled, as it is typed; None unless that is being asked.
        self.settled: str | None = None
        self._suggestion = prompt.choice.suggestion if prompt.choice and settings.suggest else None
        self._usual = self._suggestion.command if self._suggestion else prompt.default
        self.entries = self._entries()
        if self._suggestion and all(entry.option.command != self._usual for entry in self.entries):
            option = self._suggestion.option
            self.entries.insert(
                0, PromptRow(option, "", 1, lineup.card(option.target) if option.target else None, self._suggestion)
            )
        self.cursor = next((i for i, entry in enumerate(self.entries) if self._is_usual(entry)), 0)
        #: The user has touched it, so it is no longer just what was suggested.
        self.touched = False

    def _is_usual(self, entry: PromptRow) -> bool:
        return self.command(entry) == self._usual

    @property
    def as_suggested(self) -> bool:
        return self._suggestion is not None and self.command(self.entry) == self._suggestion.command

    def _adopt(self) -> None:
        """An attack is about to be shaped. If it is the suggested one, its weapon and twists are where to start."""
        entry = self.entry
        if not any(other.suggestion and other.option.is_attack for other in self.entries):
            return
        if entry.suggestion:
            self.weapon, self.chosen = entry.option.weapon, dict(entry.suggestion.twists)
        self.entries = self._entries()
        self.cursor = next((i for i, other in enumerate(self.entries) if other.option is entry.option), 0)
        self.aim_at(entry.option.target)

    def carry_on(self, earlier: "Answer") -> None:
        """The same question is asked of a changed fight: keep what was typed and toggled."""
        self.field.typed, self.settled = earlier.field.typed, earlier.settled
        if not earlier.touched:
            return
        self.modifier, self.touched = earlier.modifier, True
        if earlier.entry.suggestion:
            return
        if earlier.weapon in self.weapons:
            self.weapon, self.chosen, self.twisting = earlier.weapon, earlier.chosen, earlier.twisting
            self.entries = self._entries()
        commands = [entry.option.command for entry in self.entries]
        if earlier.entry.option.command in commands:
            self.cursor = commands.index(earlier.entry.option.command)

    def _entries(self) -> list[PromptRow]:
        attacks: dict[object, PromptRow] = {}
        usual = next((option.target for option in self.prompt.options if option.command == self.prompt.default), "")
        usual = (
            next(
                (
                    option.target
                    for option in self.prompt.options
                    if option.command == self._usual and option.weapon == self.weapon
                ),
                "",
            )
            or usual
        )
        for option in self.prompt.options:
            if option.is_attack and option.weapon == self.weapon and (card := self._lineup.card(option.target)):
                entry = attacks.setdefault(
                    _likeness(card), PromptRow(option, str(len(attacks) + 1) if len(attacks) < 9 else "", 0, card)
                )
                entry.alike += 1
                entry.option = option if option.target == usual else entry.option
        return [*attacks.values(), *self._out_of_reach(), *self._others()]

    def _others(self) -> list[PromptRow]:
        """Abilities and ways to go come first, being wanted most. Copies that are alike share a row here too."""
        rows: dict[object, PromptRow] = {}
        for row in _with_keys([o for o in self.prompt.options if not o.is_attack], self._taken):
            option = row.option
            card = self._lineup.card(option.target) if option.target else None
            same = (option.command.replace(card.id, ""), _likeness(card)) if card else option.command
            if (first := rows.setdefault(same, row)) is not row:
                first.alike += 1
                first.option = option if option.command == self._usual else first.option
        return sorted(rows.values(), key=lambda row: (not row.option.ability, not row.option.zone))

    def _out_of_reach(self) -> list[PromptRow]:
        """Those whom the weapon in hand cannot get at, by kind and zone, the nearest first."""
        weapon = self.weapon or next((far.attack.weapon for far in self._beyond), "")
        rows: dict[object, PromptRow] = {}
        for attack, remedy in sorted(self._beyond, key=lambda far: far.attack.distance or inf):
            if attack.weapon == weapon and (card := self._lineup.card(attack.target)):
                row = PromptRow(remedy or replace(attack, verb=""), "", 0, card, beyond=attack)
                rows.setdefault((card.group or card.id, card.zone, card.hidden), row).alike += 1
        return list(rows.values())

    @property
    def entry(self) -> PromptRow:
        return self.entries[self.cursor]

    @property
    def twists(self) -> list[Twist]:
        return self.prompt.choice.twists(self.weapon) if self.prompt.choice else []

    @property
    def extras(self) -> str:
        """The modifier and twists, as they follow an attack."""
        words = [f"{self.modifier:+}"] if self.modifier else []
        return " ".join(words + [f"{word} {quote(value)}" if value else word for word, value in self.chosen.items()])

    def command(self, entry: PromptRow) -> str:
        if entry.suggestion:
            return entry.suggestion.command
        return f"{entry.option.command} {self.extras}".strip() if entry.option.is_attack else entry.option.command

    def odds(self, entry: PromptRow) -> Odds | str | None:
        """The odds of an entry as it stands, or why it would be refused."""
        if self.command(entry) == entry.option.command or not self.prompt.choice:
            return entry.option.odds
        try:
            return self.prompt.choice.preview(self.command(entry))
        except Refused as refusal:
            return str(refusal)

    def settle(self, key: str) -> bool:
        """A key in the field for the damage that the table settled on. False if it means nothing there."""
        digit = key.translate(AZERTY_DIGITS)
        if key == "escape" or (key == "backspace" and not self.settled):
            self.settled = None
        elif key == "backspace" or re.fullmatch("[0-9]", digit):
            self.settled = (self.settled or "")[:-1] if key == "backspace" else f"{self.settled}{digit}"[:4]
        else:
            return False
        return True

    def move(self, by: int) -> None:
        if self.twisting:
            self.twist_cursor = (self.twist_cursor + by) % (len(self.twists) + 1)
        else:
            self.cursor = (self.cursor + by) % len(self.entries)

    def aim_at(self, target: str | None) -> None:
        """Put the cursor on an attack on this fighter, even one of several copies."""
        card = self._lineup.card(target)
        wanted = (o for o in self.prompt.options if o.is_attack and o.weapon == self.weapon and o.target == target)
        if not (card and (option := next(wanted, None))):
            return
        for index, entry in enumerate(self.entries):
            if entry.target and not entry.suggestion and _likeness(entry.target) == _likeness(card):
                self.cursor, entry.option = index, option

    def next_weapon(self) -> None:
        target = self.entry.option.target
        self.weapon = self.weapons[(self.weapons.index(self.weapon) + 1) % len(self.weapons)]
        offered = {twist.word for twist in self.twists}
        self.chosen = {word: value for word, value in self.chosen.items() if word in offered}
        self.entries, self.twist_cursor = self._entries(), 0
        self.cursor = 0
        self.aim_at(target)

    def toggle_twisting(self) -> None:
        self._adopt()
        self.twisting = not self.twisting
        if not self.entry.option.is_attack:
            self.cursor = 0

    def adjust(self, by: int) -> None:
        self._adopt()
        self.modifier = max(-_MOST_MODIFIER, min(_MOST_MODIFIER, self.modifier + by))

    def turn_twist(self, index: int, by: int = 1) -> None:
        """Step a twist through off and its values. The row after the last twist is the modifier."""
        self.twist_cursor = index
        if index == len(self.twists):
            self.adjust(by)
            return
        twist = self.twists[index]
        states = [None, *(twist.values or ("",))]
        now = self.chosen.pop(twist.word, None)
        state = states[((states.index(now) if now in states else 0) + by) % len(states)]
        if state is not None:
            self.chosen[twist.word] = state
