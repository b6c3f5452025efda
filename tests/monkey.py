"""A player of random lines, for any game."""

import pytest

from systems.core.errors import Refused
from systems.core.play.prompts import Choice, Roll
from systems.core.play.words import quote
from systems.core.sheets.kinds import Number
from systems.core.sheets.schema import kinds_of

#: Far more than the tactics need to reach a winner or the round cap.
FINISHING_LINES = 3000
EVERY_GAME = (
    "damage NAME N",
    "heal NAME N",
    "revive NAME",
    "flee NAME",
    "init NAME N",
    "swap NAME TARGET",
    "effect NAME dazed -2 for 1 rounds",
    "effect NAME Burning takes DICE fire for 2 rounds",
    "effect NAME Mending regains N at end",
    "effect NAME Blessed attack|defence|damage|test +1d4 until hurt",
    "effect NAME Dazed cannot act until end of TARGET",
    "clear NAME Burning|Mending|Dazed",
    "damage NAME DICE [fire] [half]",
    "temp NAME N|DICE",
    "counter NAME potions N|+N",
    "init NAME += N",
    "set NAME SCORE += N",
    "delay",
    "now NAME",
    "surrender NAME",
    "give NAME gm",
    "give NAME p1",
    "set NAME SCORE N",
    "go",
    "go / N / N / N",
    "result N",
    "all attack NAME,TARGET",
    "attack NAME hits N",
    "hit",
    "miss",
    "reroll",
    "undo",
)


def vocabulary(table):
    """Words that a game's own commands may want: its sheet's keys, its tables' rows, and the words in them."""
    keys = kinds_of(table.fight.system.sheet)
    words = set(keys)
    for entry in table.fight.system.rulebook.entries.values():
        words.update(entry.choices, entry.value if isinstance(entry.value, dict) else ())
    # Scores are what most commands ask for, often twice in a line, so they are drawn about half the time.
    scores = [key for key, kind in keys.items() if isinstance(kind, Number)]
    return sorted(words) + scores * (len(words) // max(1, len(scores)))


def is_legal(view, line):
    try:
        view.prompt.choice.read(line)
    except Refused:
        return False
    return True


class Monkey:
    """Plays at random, and checks each line."""

    overrides = EVERY_GAME

    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.lines = []
        self.words = vocabulary(table)
        self.scores = [key for key, kind in kinds_of(table.fight.system.sheet).items() if isinstance(kind, Number)]

    def send(self, line):
        self.lines.append(line)
        self.table.submit(line)
        while self.table.running:
            self.table.play_on()
        prompt, fight = self.table.run.prompt, self.table.fight
        acts = prompt.opens_turn if isinstance(prompt, Choice) else prompt.purpose == "attack"
        assert not acts or prompt.actor.status == "up", f"{prompt.actor.id} acts while {prompt.actor.status}"
        assert sorted(fight.order) == sorted(key for key, fighter in fight.fighters.items() if fighter.present)

    def attempt(self, line):
        """Send a line that may well be refused."""
        table = self.table
        before = self.snapshot()
        try:
            self.send(line)
        except Refused as refusal:
            assert str(refusal)
            assert self.snapshot() == before, "a refused line changed something"
            self.lines.pop()
        return len(table.history.steps) > before[0]

    def snapshot(self):
        history = self.table.history
        return len(history.steps), history.codec.write(self.table.fight), self.table.run.prompt

    def filled(self, usage):
        """A line in the shape of a command's usage, such as `test NAME SKILL [+N|-N]`."""
        rng, names = self.rng, self.table.view().names
        fillers = {
            "NAME": lambda: rng.choice(names),
            "TARGET": lambda: rng.choice(names),
            "DICE": lambda: rng.choice(("1d6", "2d10+1")),
            "N": lambda: str(rng.choice((0, 1, 2, 3, 5, 9, 14))),
            "HOURS": lambda: str(rng.choice((1, 12, 50))),
            "NAME,TARGET": lambda: ",".join(rng.sample(names, min(2, len(names)))),
            "SCORE": lambda: rng.choice(self.scores),
            "+N": lambda: f"{rng.randint(-3, 3):+}",
        }
        line, depth, skipping = [], 0, False
        for word in usage.replace("[,NAME]", "").replace("[,TARGET]", "").split():
            if word.startswith("[") and not depth:
                skipping = rng.random() < 0.7
            depth += word.count("[") - word.count("]")
            part = rng.choice(word.strip("[].").split("|")).replace("-N", "+N")
            if not skipping:
                line.append(
                    fillers[part]() if part in fillers else quote(rng.choice(self.words)) if part.isupper() else part
                )
            skipping = skipping and depth > 0
        return " ".join(line)

    def answer(self, view):
        rng, prompt = self.rng, self.table.run.prompt
        if isinstance(prompt, Roll):
            faces = [rng.choice((1, sides, *[rng.randint(1, sides)] * 6)) for sides in prompt.dice.sides]
            can_fumble = prompt.dice.fumble is not None and rng.random() < 0.05
            self.send("fumble" if can_fumble else " ".join(map(str, faces)))
            return
        options = view.prompt.options
        assert options, "every prompt has an option"
        for option in options:
            view.prompt.choice.preview(option.command)
            chance = option.odds and option.odds.chance
            assert chance is None or 0 <= chance <= 1, option.command
        option = rng.choice(options)
        twists = view.prompt.choice.twists(option.weapon) if option.verb == "attack" else []
        # A twist such as `thrown` may be of use only against someone whom the plain attack does not reach.
        beyond = [far.attack for far in view.prompt.choice.out_of_reach]
        attacks = [other.command for other in (*options, *beyond) if other.weapon == option.weapon]
        for twist in twists:
            for value in twist.values or ("",):
                lines = [f"{attack} {twist.word} {value and quote(value)}" for attack in attacks]
                assert any(is_legal(view, line) for line in lines), f"{lines[0]} is offered and refused"
        chosen = [f"{t.word} {quote(rng.choice(t.values)) if t.values else ''}" for t in twists if rng.random() < 0.3]
        if not (chosen and self.attempt(" ".join([option.command, *chosen]))):
            self.send(rng.choice((option.command, option.command, view.prompt.default, "")))

    def step(self):
        view, luck, own = self.table.view(), self.rng.random(), self.table.fight.system.commands
        assert all(card.card is not None for card in view.cards)
        if view.offers and luck < 0.3:
            self.send(self.rng.choice(view.offers).command)
        elif own and luck > 0.9:
            usage = self.rng.choice(own).usage
            any(self.attempt(self.filled(usage)) for _try in range(20))
        elif view.winner or luck > 0.8:
            self.attempt(self.filled(self.rng.choice(self.overrides)))
        else:
            self.answer(view)

    def finish(self):
        """Let the tactics play until the fight ends, or the round cap hands it back."""
        self.table.submit("rolls auto")
        self.lines.append("rolls auto")
        self.send("auto all")
        for _line in range(FINISHING_LINES):
            view = self.table.view()
            if view.winner or view.prompt.kind == "pause" or not self.table.is_auto(view.prompt.actor):
                return
            self.send("")
        pytest.fail("the fight stalls")
