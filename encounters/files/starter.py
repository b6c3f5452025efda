"""A first encounter for a game, written from its sheet, with every key explained."""

import textwrap
from collections.abc import Iterator, Mapping

from encounters.combatants import make_sheet, read_given
from encounters.files.templates import bestiary
from encounters.files.toml_text import pair_text, statement_text
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.distances import Distance
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Kind, Reading, kinds_of
from systems.core.wording.language import _, colon
from systems.core.wording.text import listed

_COMMENT_COLUMN, _WIDTH = 30, 100


def takes(system: System, kind: Kind, rules: Rules) -> str:
    """What may be given for a key, in a few words."""
    if isinstance(kind, kinds.Number):
        return _("{low} to {high}", low=kind.low, high=kind.high)
    if isinstance(kind, kinds.Flag):
        return _("true or false")
    if isinstance(kind, kinds.Rollable):
        return _("dice, or a number")
    if isinstance(kind, kinds.Word):
        return listed(map(system.term, kinds.choices_in(kind.choices, rules)), 60)
    if isinstance(kind, kinds.Scores):
        usual = listed([*map(system.term, kind.usual), "…"], 60)
        return _("{names}: each {low} to {high}", names=usual, low=kind.low, high=kind.high)
    if isinstance(kind, kinds.ListOf):
        return _("any of: {items}", items=takes(system, kind.item, rules))
    if isinstance(kind, kinds.Record):
        own = "{ " + ", ".join(map(system.term, kinds_of(kind.record))) + " }"
        return listed([*map(system.term, getattr(rules, kind.catalogue, ())), own], 60)
    return _("text")


def starter(system: System, title: str) -> str:
    return "\n".join(_Starter(system).lines(title)) + "\n"


class _Starter:
    def __init__(self, system: System) -> None:
        self.system = system
        self.reading = Reading(system.name)
        self.rules = self.reading.rules = system.rulebook.read({}, (), self.reading)

    def lines(self, title: str) -> Iterator[str]:
        system, shipped = self.system, bestiary(self.system)
        yield from _comment(
            _("An encounter for {game}. It plays as it is: try “fracas play” on it.", game=_(system.title))
        )
        yield from _comment(_("A # starts a comment. To use a key that has one before it, remove the #."))
        yield pair_text("title", title)
        yield pair_text("system", system.name)
        yield from self._line("include", ["party.toml"], _("fighters, templates or rules from other files"), False)
        yield "\n[scene]"
        yield from self._line("surprised", _("foes"), _("a side that is caught off guard"), False)
        yield from self._record(system.scene(), {}, skip="surprised")

        # The first ready-made sheet lends its numbers, which makes for a better fight than bare defaults.
        given = read_given(system, next(iter(shipped.values()), {}), (), self.reading)
        yield ""
        yield from _comment(_("One block for each fighter. Only the name is needed."))
        yield "[[combatant]]"
        yield pair_text("name", _("Hero"))
        yield pair_text("side", _("heroes"))
        yield from self._line("player", _("me"), _("who plays this fighter; without one, the GM does"), False)
        yield from self._record(make_sheet(system, self.rules, given, False), given)

        foes = [name for name, table in shipped.items() if "side" not in table] or list(shipped)
        yield "\n[[combatant]]"
        if foes:
            yield from self._line(
                "template", foes[0], _("from the bestiary: {names}", names=listed(map(system.term, shipped), 40))
            )
        else:
            yield pair_text("name", _("Foe"))
        yield pair_text("side", _("foes"))
        yield from self._line("count", 2, _("numbered copies"))
        yield from self._line("hidden", True, _("players do not see it until it attacks or is revealed"), False)
        yield from self._line("alias", _("Stranger"), _("all that players know of its name"), False)
        yield from self._line("arrives", 2, _("the round in which it joins"), False)
        yield from self._line("notes", "…", _("for the GM's eyes"), False)
        yield from self._line("tactics", "cautious", listed(map(system.term, system.all_tactics)), False)
        yield ""
        yield from _comment(_("House rules go under [rules]. “fracas rules {game}” lists them.", game=system.name))

    def _record(self, record: object, given: Mapping[str, object], skip: str = "") -> Iterator[str]:
        for key, kind in kinds_of(type(record)).items():
            if key == skip:
                continue
            value, remark = getattr(record, key), takes(self.system, kind, self.rules)
            derived = key in getattr(record, "derived", ())
            if derived:
                remark = _("{choices}; worked out unless given", choices=remark)
            written = self._example(kind) if value is None else kinds.briefly(kind, value, self.reading)
            yield from self._line(key, written, remark, key in given)

    def _example(self, kind: Kind) -> object:
        if isinstance(kind, kinds.Number):
            return min(max(1, kind.low), kind.high)
        if isinstance(kind, kinds.Word):
            return next(iter(kinds.choices_in(kind.choices, self.rules)))
        examples = {
            Distance: 10,
            kinds.Flag: False,
            kinds.Rollable: "1d6",
            kinds.ListOf: [],
            kinds.Record: {},
            kinds.Scores: {},
        }
        return next((example for sort, example in examples.items() if isinstance(kind, sort)), "")

    def _line(self, key: str, value: object, remark: str, used: bool = True) -> Iterator[str]:
        if (word := self.system.term(key)) != key.replace("_", " "):
            remark = f"{word}{colon()} {remark}"
        line = statement_text(key, value) if used else "# " + pair_text(key, value)
        beside = f"{line:{_COMMENT_COLUMN}}  # {remark}"
        if len(beside) <= _WIDTH and "\n" not in line:
            yield beside
        else:
            yield from _comment(remark)
            yield line


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="#   ")
