"""An encounter's `[effects]`: names that stand for whole effects."""

from collections.abc import Iterable, Mapping

from encounters.files.parts import Part
from systems.core.errors import Refused
from systems.core.play.extras_check import check_effect_words, check_named_effect
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.rulebook import Rules
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

MOST_NAMED = 200
_EXAMPLE = 'Burning = "takes 1d6 fire for 3 rounds"'


def read_named_effects(system: System, rules: Rules, parts: Iterable[Part]) -> None:
    """Put them in the rules. A file's own replace those of the files that it includes."""
    named = rules.named_effects = {}
    for part in parts:
        table, path = part.table("effects")
        if not isinstance(table, Mapping) or len(named) + len(table) > MOST_NAMED:
            message = _("[effects] holds up to {most} lines such as: {example}", most=MOST_NAMED, example=_EXAMPLE)
            part.reading.complain(path, message)
            continue
        for written, value in table.items():
            at = (*path, written)
            name, text = (
                part.reading.value(kinds.Text(60), written, at),
                part.reading.value(kinds.EffectText(), value, at),
            )
            if not name or text is None:
                continue
            named.pop(recognise(name, named, translated=False) or name, None)
            named[name] = text
            try:
                if other := recognise(text, table, translated=False):
                    raise Refused(
                        _("An effect cannot stand for another, as for “{name}”. Say what it does.", name=other)
                    )
                check_named_effect(system, rules, name)
            except Refused as refusal:
                part.reading.complain(at, str(refusal))
                named[name] = ""


def check_rule_effects(system: System, rules: Rules, parts: Iterable[Part]) -> None:
    """The rules that are given in an effect's words, where a file has changed them."""
    keys = system.rulebook.effect_tables
    for part in parts:
        table, path = part.table("rules")
        for written in table if keys and isinstance(table, Mapping) else ():
            key = part.reading.key(written, keys)
            for words in getattr(rules, key).values() if key else ():
                try:
                    check_effect_words(system, rules, words)
                except Refused as refusal:
                    part.reading.complain((*path, written), str(refusal))
