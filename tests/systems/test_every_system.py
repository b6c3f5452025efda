"""What must hold in every game. Registering one is enough to have it played here.

A failure prints the encounter and the lines that led to it. FRACAS_FIGHTS=200 plays more fights than usual.
"""

import ast
import os
from contextlib import contextmanager
from itertools import cycle
from random import Random

import pytest

from encounters.files.library import bestiary_file, shipped_encounters, summary_of
from encounters.files.loader import load_encounter, read_encounter
from encounters.files.source import read_source
from encounters.table.opening import start
from systems.core.errors import Refused
from systems.core.play.prompts import Choice, Roll
from systems.core.play.words import quote
from systems.core.sheets.kinds import Number
from systems.core.sheets.rulebook import ORIGINS
from systems.core.sheets.schema import kinds_of
from systems.core.state import common_events as common
from systems.registry import load_system, system_names
from tests.playing import events, play, state

FIGHTS = int(os.environ.get("FRACAS_FIGHTS", "2"))
RANDOM_LINES = 60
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
    "give NAME gm",
    "give NAME p1",
    "set NAME SCORE N",
    "hit",
    "miss",
    "reroll",
    "undo",
)
#: What a fighter who is not standing is never seen to do.
ACTING = {what.code for what in (common.ATTACKS, common.HITS, common.MISSES, common.PASSES, common.ACTS)}


def shipped_for(name):
    return [key for key, path in shipped_encounters().items() if summary_of(path).system == name]


def drawn_from_bestiary(name, rng):
    system = load_system(name)
    templates = list(read_source(bestiary_file(name, system.folder)).document["template"])
    combatants = [
        {"name": f"{side}{letter}", "side": side, "template": rng.choice(templates), "count": rng.choice((1, 1, 2))}
        | ({"player": "p1"} if side == "red" else {})
        for side in ("red", "blue")
        for letter in "ab"[: rng.randint(1, 2)]
    ]
    flags = [key for key in kinds_of(system.scene) if getattr(system.scene(), key) is False]
    scene = {key: rng.random() < 0.3 for key in flags} | ({"surprised": "blue"} if rng.random() < 0.2 else {})
    return {"system": name, "scene": scene, "combatant": combatants}


def sources(name):
    has_bestiary = bestiary_file(name, load_system(name).folder)
    return [*shipped_for(name), *(range(FIGHTS) if has_bestiary else ())]


def games(name):
    """The table's dice and typed ones take turns. A game with one thing to play has it both ways."""
    found = sources(name)
    return [(name, *game) for game in zip(found * (1 + (len(found) == 1)), cycle(("auto", "ask")))]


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

    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.lines = []
        self.words = vocabulary(table)
        self.scores = [key for key, kind in kinds_of(table.fight.system.sheet).items() if isinstance(kind, Number)]

    def send(self, line):
        self.lines.append(line)
        play(self.table, line)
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
        attacks = [other.command for other in options if other.weapon == option.weapon]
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
            self.attempt(self.filled(self.rng.choice(EVERY_GAME)))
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


def assert_only_the_standing_act(table):
    fallen = set()
    for event in events(table):
        if event.code in ("down", "dead", "fled"):
            fallen.add(event.actor.id)
        elif event.code == "up":
            fallen.discard(event.actor.id)
        elif event.code in ACTING:
            assert event.actor.id not in fallen, f"{event.actor.id} is down, yet: {event.code}"


@contextmanager
def telling(*story):
    try:
        yield
    except BaseException:
        print(*story, sep="\n")
        raise


@pytest.mark.parametrize(("name", "source", "dice"), [game for name in system_names() for game in games(name)])
def test_random_play(name, source, dice):
    rng = Random(f"{name} {source} {dice}")
    document = source if isinstance(source, str) else drawn_from_bestiary(name, rng)
    encounter = load_encounter(document) if isinstance(document, str) else read_encounter(document)
    seed = rng.randrange(1000)
    monkey = Monkey(start(encounter, seed, dice), rng)
    with telling(document, f"--seed {seed} --dice {dice}", monkey.lines):
        for _line in range(RANDOM_LINES):
            monkey.step()
        again = start(encounter, seed, dice)
        for line in monkey.lines:
            again.submit(line)
        assert state(again) == state(monkey.table), "the same seed and lines gave another fight"
        monkey.finish()
        assert_only_the_standing_act(monkey.table)


@pytest.mark.parametrize("name", system_names())
def test_each_of_a_games_own_commands_is_accepted(name):
    waiting = {command.usage for command in load_system(name).commands}
    rng = Random(name)
    for source, _fight in zip(cycle(shipped_for(name)), range(12)):
        monkey = Monkey(start(load_encounter(source), rng.randrange(1000), "auto"), rng)
        for _line in range(RANDOM_LINES):
            waiting -= {usage for usage in sorted(waiting) for _try in range(8) if monkey.attempt(monkey.filled(usage))}
            if not waiting:
                return
            monkey.step()
    assert not waiting


@pytest.mark.parametrize("name", system_names())
def test_every_game_ships_something_to_play(name):
    assert games(name)


@pytest.mark.parametrize("name", system_names())
def test_every_rule_has_an_origin_and_a_sentence(name):
    for key, entry in load_system(name).rulebook.entries.items():
        assert entry.origin in ORIGINS, key
        assert entry.about.endswith("."), key


@pytest.mark.parametrize("name", system_names())
def test_every_value_that_a_table_can_override_is_read(name):
    """As `rules.KEY`, or by name as a catalogue or a list of words in a sheet's field."""
    system = load_system(name)
    read = set()
    for path in system.folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("rules"):
                read.add(node.attr)
            elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("fields.", "kinds.", "getattr")):
                read.update(part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    own = read_source(system.folder / "rules.toml").document
    # The engine reads the rules of every game, which a game may restate with values of its own.
    shared = read_source(load_system("generic").folder.with_name("core") / "rules.toml").document
    assert [key for key in own if "value" in own[key] and key not in read and key not in shared] == []
