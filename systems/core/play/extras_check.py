"""Check what a sheet says in words, once, so that no effect or test turns out to be unreadable in mid-fight."""

from collections.abc import Iterator
from contextlib import contextmanager

from systems.core.errors import Illegal, Refused
from systems.core.play import counters
from systems.core.play.effect_words import effect_from_text
from systems.core.play.fight import Fight
from systems.core.play.payloads import resistance
from systems.core.play.system import System
from systems.core.play.tactics import ordinary_sheet
from systems.core.play.words import quote
from systems.core.sheets.abilities import Ability, Payload
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.sheet import (
    Sheet,
    Weapon,
    abilities_of,
    common_value,
    counters_of,
    starting_effects,
    weapons_of,
)
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint
from systems.core.wording.text import fold


def check_test(fight: Fight, fighter: Fighter, text: str) -> None:
    test = resistance(fight, fighter, text)()
    if test.needs is None and not test.under:
        raise Illegal(_("This test needs a number to reach, as in: {text} against 12", text=text))


def check_named_effect(system: System, rules: Rules, name: str) -> None:
    _Checker(system, rules, ordinary_sheet(system, rules)).effect(quote(name))


def check_effect_words(system: System, rules: Rules, words: str) -> None:
    """Those that a rule puts after a label of its own."""
    checker, text = _Checker(system, rules, ordinary_sheet(system, rules)), f'"x" {words}'
    checker.effect(text)
    if effect_from_text(checker.fight, text).label != "x":
        raise Illegal(_("Say what the effect does, as in: {example}", example="attack -2 until end of target"))


def check_extras(system: System, rules: Rules, sheet: Sheet) -> None:
    """Raises `Refused`. A test must suit anyone, since a sheet cannot know whom it will meet."""
    checker = _Checker(system, rules, sheet)
    for text in starting_effects(sheet):
        with _about(text):
            checker.effect(text, own=True)
    for weapon in weapons_of(sheet):
        with _about(weapon.name):
            checker.counter(weapon)
            checker.effect(common_value(weapon, "inflicts", ""))
            checker.payload(common_value(weapon, "rider", None))
    names = [fold(ability.name) for ability in abilities_of(sheet)]
    for ability in abilities_of(sheet):
        with _about(ability.name):
            if names.count(fold(ability.name)) > 1:
                raise Illegal(_("Two abilities have this name. Rename one."))
            checker.counter(ability)
            checker.payload(ability)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Illegal(_("“{name}”: {problem}", name=name[:60], problem=refusal)) from None


class _Checker:
    def __init__(self, system: System, rules: Rules, sheet: Sheet) -> None:
        self.owner = system.fighter("owner", "owner", sheet, status=UP)
        self.anyone = system.fighter("anyone", "anyone", ordinary_sheet(system, rules), status=UP)
        self.fight = Fight(system, rules, system.scene(), [self.owner, self.anyone])

    def effect(self, text: str, own: bool = False) -> None:
        if text and (test := effect_from_text(self.fight, text).until_passes):
            check_test(self.fight, self.owner if own else self.anyone, test)

    def payload(self, payload: Payload | None) -> None:
        if payload is None:
            return
        self.effect(payload.inflicts)
        if payload.resist:
            check_test(self.fight, self.anyone, payload.resist)
        elif payload.half:
            raise Illegal(_("“half” is for those who resist. Add “resist”, with the test that they make."))

    def counter(self, means: Weapon | Ability) -> None:
        known, name = counters_of(self.owner.sheet), counters.used_by(means)
        if name and name not in known:
            advice = hint(name, known) or _("Add: {example}", example=f"counters = {{ {name} = 1 }}")
            raise Illegal(_("There is no counter called “{name}”. {hint}", name=name, hint=advice))
