"""What the keys are making of the present prompt: which option, with which weapon and twists, or which dice."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from encounters.views.cards import CardView
from encounters.views.prompts import OptionView, PromptView
from systems.core.dice.distribution import Odds
from systems.core.dice.faces import AZERTY_DIGITS, has_fudge
from systems.core.dice.notation import parse_dice
from systems.core.dice.shorthand import spelled_out
from systems.core.dice.throws import Dice
from systems.core.errors import Refused
from systems.core.play.action import Twist
from systems.core.play.words import quote
from tui.widgets.gauges import health_text
from tui.widgets.lineup import Lineup

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_MOST_MODIFIER = 99


@dataclass
class Entry:
    """One row of the prompt."""

    option: OptionView
    key: str
    #: How many copies, alike in every way, this target stands for.
    alike: int = 1
    target: CardView | None = None

    @property
    def health(self) -> str:
        """Of a target who is hurt."""
        return health_text(self.target) if self.target and self.target.condition != "unhurt" else ""


def _with_keys(options: Iterable[OptionView], taken: Collection[str]) -> list[Entry]:
    """Give each option its letter, or a free one from its command. Those that differ only in target share it."""
    keys: dict[str, str] = {}
    entries = []
    for option in options:
        kind = option.verb if option.target else option.command
        if kind not in keys:
            candidates = (*re.findall(r" ([0-9])$", kind), option.key, *kind.rpartition(" ")[2], *_LETTERS)
            keys[kind] = next(
                (key for key in candidates if key.isalnum() and key not in taken and key not in keys.values()), ""
            )
        entries.append(Entry(option, keys[kind]))
    return entries


def _likeness(card: CardView) -> object:
    """Equal for copies that there is no reason to choose between."""
    return (card.group, card.hidden, card.condition, repr(card.figures), repr(card.effects)) if card.group else card.id


class Answer:
    def __init__(self, prompt: PromptView, lineup: Lineup, taken: Collection[str]) -> None:
        self.prompt = prompt
        self._lineup, self._taken = lineup, taken
        options = prompt.options
        self.weapons = list(dict.fromkeys(option.weapon for option in options if option.verb == "attack"))
        self.weapon = self.weapons[0] if self.weapons else ""
        self.chosen: dict[str, str] = {}
        self.modifier = 0
        #: The rows are the attack's twists, not the options.
        self.twisting = False
        self.twist_cursor = 0
        #: The dice field.
        self.typed = ""
        self.entries = self._entries()
        self.cursor = next((i for i, entry in enumerate(self.entries) if entry.option.command == prompt.default), 0)

    def carry_on(self, earlier: "Answer") -> None:
        """The same question is asked of a changed fight: keep what was typed and toggled."""
        self.typed, self.modifier = earlier.typed, earlier.modifier
        if earlier.weapon in self.weapons:
            self.weapon, self.chosen, self.twisting = earlier.weapon, earlier.chosen, earlier.twisting
            self.entries = self._entries()
        commands = [entry.option.command for entry in self.entries]
        if earlier.entry.option.command in commands:
            self.cursor = commands.index(earlier.entry.option.command)

    def _entries(self) -> list[Entry]:
        attacks: dict[object, Entry] = {}
        usual = next((option.target for option in self.prompt.options if option.command == self.prompt.default), "")
        for option in self.prompt.options:
            if option.verb == "attack" and option.weapon == self.weapon and (card := self._lineup.card(option.target)):
                entry = attacks.setdefault(
                    _likeness(card), Entry(option, str(len(attacks) + 1) if len(attacks) < 9 else "", 0, card)
                )
                entry.alike += 1
                entry.option = option if option.target == usual else entry.option
        return [*attacks.values(), *_with_keys((o for o in self.prompt.options if o.verb != "attack"), self._taken)]

    @property
    def entry(self) -> Entry:
        return self.entries[self.cursor]

    @property
    def twists(self) -> list[Twist]:
        return self.prompt.choice.twists(self.weapon) if self.prompt.choice else []

    @property
    def extras(self) -> str:
        """The modifier and twists, as they follow an attack."""
        words = [f"{self.modifier:+}"] if self.modifier else []
        return " ".join(words + [f"{word} {quote(value)}" if value else word for word, value in self.chosen.items()])

    def command(self, entry: Entry) -> str:
        return (
            f"{entry.option.command} {self.extras}".strip() if entry.option.verb == "attack" else entry.option.command
        )

    def odds(self, entry: Entry) -> Odds | str | None:
        """The odds of an entry as it stands, or why it would be refused."""
        if not (self.extras and entry.option.verb == "attack" and self.prompt.choice):
            return entry.option.odds
        try:
            return self.prompt.choice.preview(self.command(entry))
        except Refused as refusal:
            return str(refusal)

    def move(self, by: int) -> None:
        if self.twisting:
            self.twist_cursor = (self.twist_cursor + by) % (len(self.twists) + 1)
        else:
            self.cursor = (self.cursor + by) % len(self.entries)

    def aim_at(self, target: str | None) -> None:
        """Put the cursor on an attack on this fighter, even one of several copies."""
        card = self._lineup.card(target)
        wanted = (
            o for o in self.prompt.options if o.verb == "attack" and o.weapon == self.weapon and o.target == target
        )
        if not (card and (option := next(wanted, None))):
            return
        for index, entry in enumerate(self.entries):
            if entry.target and _likeness(entry.target) == _likeness(card):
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
        self.twisting = not self.twisting
        if self.entry.option.verb != "attack":
            self.cursor = 0

    def adjust(self, by: int) -> None:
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

    def type_dice(self, key: str) -> bool:
        """False if the key means nothing in a dice field."""
        character = " " if key in ("space", ",") else key.translate(AZERTY_DIGITS) if len(key) == 1 else key
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.typed = ""
        elif key in ("+", "-") and has_fudge(self.dice):
            self.typed = (self.typed + key)[:400]
        elif re.fullmatch("[0-9 ]", character):
            self.typed = (self.typed + character).lstrip()[:400]
        else:
            return False
        return True

    def paste_dice(self, text: str) -> bool:
        """False if the text is more than numbers, so that nothing is left out of it unseen."""
        if not re.fullmatch(r"[0-9,\s]{1,400}", text):
            return False
        self.typed = (self.typed + re.sub(r"[,\s]+", " ", text)).strip()[:400]
        return True

    @property
    def dice(self) -> Dice:
        """Those that the prompt asks for."""
        return Dice(
            *(group for handful in self.prompt.dice.split("+") if handful for group in parse_dice(handful).groups)
        )

    def dice_line(self) -> str:
        return spelled_out(self.dice, self.typed)
