"""What the command being typed may become. It draws on the viewer's own view, so it gives no secret away."""

import re
from collections.abc import Collection, Iterable

from encounters.commands.adding import templates_at
from encounters.commands.dispatch import commands_for
from encounters.files.library import shipped_encounters
from encounters.overrides.sheets import settable
from encounters.table.table import Table
from encounters.views.cards import CardView
from encounters.views.naming import name_in_words, side_in_words, type_in_words
from encounters.views.view import View
from systems.core.ground.zones import LINK_KINDS
from systems.core.play.effect_words import effect_keys, known_effects
from systems.core.play.words import quote
from systems.core.sheets.damage_types import in_english, types_named_by
from systems.core.sheets.schema import kinds_of
from systems.core.wording.language import _, command_word, language, term, usage_in_words
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, slug

_LAST_WORD = re.compile(r'"[^"]*$|[^\s,"]*$')
_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')
_AFTER_A_NAME = ("of", "against", "swap")
_EFFECT_WORDS = ("takes", "regains", "cannot act", "at end", "for", "until")
#: What may follow a word of an effect.
_AFTER = {"until": ("start of", "end of", "hurt", "passes"), "cannot": ("act",), "at": ("end",), "start": ("of",)}


class Completion:
    def __init__(self, table: Table, view: View) -> None:
        self._table, self._view = table, view
        self._commands = commands_for(table, view.viewer)
        prompt = view.prompt
        self._options = [*(prompt.options if prompt and not view.stalled else ()), *view.offers]
        free = ["act", "all", "delay"] if prompt and prompt.is_action and prompt.mine else []
        self._verbs = list(dict.fromkeys([*(option.verb for option in self._options), *free, *self._commands]))

    def __call__(self, text: str) -> tuple[int, list[str]]:
        closed = re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), text)
        start = found.start() if (found := _LAST_WORD.search(closed)) else len(text)
        done = _WORD.findall(text[:start])
        if done and done[-1].endswith(",") and text[start - 1] == ",":
            done.pop()
        typed = fold(text[start:].lstrip('"'))
        return start, [quote(word) for word in dict.fromkeys(self._candidates(done)) if fold(word).startswith(typed)]

    def usage(self, text: str) -> list[str]:
        """How the command on the line is used."""
        command = self._commands.get(self.recognised(text.split()[0], self._commands) or "") if text.strip() else None
        return [f"{usage_in_words(command.usage, self._view.system_name)} — {_(command.about)}"] if command else []

    def _candidates(self, done: list[str]) -> Iterable[str]:
        verb = self.recognised(done[0], self._verbs) if done else None
        if not done or (verb == "all" and len(done) == 1):
            return [command_word(word, self._view.system_name) for word in self._verbs]
        if verb == "all":
            return self._candidates(done[1:])
        if verb in self._commands and not (
            self._options and any(option.verb == verb != "roll" for option in self._options)
        ):
            return self._arguments(verb, done[1:])
        options = [option for option in self._options if option.verb == verb]
        if verb in ("move", "run") and len(done) == 1 and any(option.zone for option in options):
            return self._zones()
        if verb == "use" and any(option.command.startswith("use ") for option in options):
            return self._uses(done[1:], [option.command for option in options])
        if len(done) == 1:
            local = self._view.local_ids()
            return [
                local.get(option.target, option.target) or self._view.in_words(option.command).partition(" ")[2]
                for option in options
                if " " in option.command
            ]
        choice = self._view.prompt.choice if self._view.prompt and verb == "attack" else None
        if choice is None:
            return ()
        weapons = list(dict.fromkeys(option.weapon for option in options))
        twists = {twist.word: twist.values for weapon in weapons for twist in choice.twists(weapon)}
        last = recognise(done[-1], ["with", *twists], self._view.system_name)
        return self._terms(weapons if last == "with" else twists.get(last or "") or ["with", *twists])

    def _uses(self, done: list[str], commands: list[str]) -> Iterable[str]:
        """An ability, then “on”, then whom."""
        if len(done) < 2:
            return self._terms(["on"] if done else [_WORD.findall(command)[1].strip('"') for command in commands])
        return [*self._names(), *(f"{term('in')}:{zone}" for zone in self._zones())]

    def _names(self) -> list[str]:
        local = self._view.local_ids()
        return [local.get(key, key) for key in self._view.names]

    def _cards(self, name: str) -> list[CardView]:
        """The one of that name, or else all."""
        local, cards = self._view.local_ids(), self._view.cards
        return [card for card in cards if slug(name) in (card.id, local.get(card.id))] or cards

    def _effect_words(self, last: str) -> list[str]:
        following = _AFTER.get(recognise(last, _AFTER, self._view.system_name) or "")
        phrases = following or (*_EFFECT_WORDS, *effect_keys(self._table.fight))
        return [phrase.split()[0] for phrase in self._terms(phrases)]

    def recognised(self, word: str, known: Collection[str]) -> str | None:
        return recognise(word, known, self._view.system_name, translated=language.get() != "en")

    def _zones(self) -> list[str]:
        return [slug(zone.name) for zone in self._view.map.zones] if self._view.map else []

    def _terms(self, words: Iterable[str]) -> list[str]:
        return [term(word, self._view.system_name) for word in words]

    def _arguments(self, verb: str, done: list[str]) -> Iterable[str]:
        table, view = self._table, self._view
        usage = self._commands[verb].usage.split()[1:]
        slot = usage[len(done)] if len(done) < len(usage) else ""
        if verb == "add" and all(word.isdigit() for word in done):
            return [
                *(card.group or card.name for card in view.combatants),
                *(name_in_words(name, table.fight.system) for name in templates_at(table)),
            ]
        if verb == "next":
            return [
                *table.prepared,
                *(name for name, path in shipped_encounters().items() if path.parent.name == view.system_name),
            ]
        if verb == "help":
            return [command_word(name, view.system_name) for name in self._commands]
        if "NAME" in slot or "TARGET" in slot or (done and recognise(done[-1], _AFTER_A_NAME)):
            return [
                *self._names(),
                *(side_in_words(card.side) for card in view.cards if "SIDE" in slot),
                *(f"{term('in')}:{zone}" for zone in self._zones() if "," in slot),
            ]
        if slot == "ZONE" or (verb == "zone" and len(done) == 2):
            return self._zones()
        if verb == "zone":
            return self._terms([*list(kinds_of(table.fight.system.zone))[1:], *LINK_KINDS]) if len(done) == 1 else ()
        if verb == "counter" and slot == "KEY":
            return [name for card in self._cards(done[0]) for name in card.counters]
        if verb == "damage" and slot in ("[TYPE]", "[half]"):
            named = (kind for card in self._cards(done[0]) if card.sheet for kind in types_named_by(card.sheet))
            types = sorted({type_in_words(in_english(kind)) for kind in named})
            return [*(types if slot == "[TYPE]" else ()), term("half")]
        if verb == "effect" and len(done) > 1:
            return self._effect_words(done[-1])
        if slot == "KEY":
            return self._terms(settable(table.fight.system) if verb == "set" else kinds_of(table.fight.system.scene))
        if slot == "LABEL":
            worn = [effect.label for card in view.cards for effect in card.effects]
            return worn if verb == "clear" else [*worn, *self._terms(known_effects(table.fight))]
        if slot.startswith("ANSWER"):
            return [command_word(answer.split()[0], view.system_name) for answer in table.fight.system.standing_answers]
        keywords = re.findall(r"\b[a-z]{2,}\b", " ".join(usage[min(len(done), 2) :]))
        return self._terms(keywords)
