"""What the command being typed may become. It draws on the viewer's own view, so it gives no secret away."""

import re
from collections.abc import Collection, Iterable

from encounters.commands.adding import add, templates_at
from encounters.commands.answer_words import ALL
from encounters.commands.dispatch import commands_for, explain
from encounters.commands.next_fight import next_fight
from encounters.files.library import shipped_encounters
from encounters.overrides.conditions import clear, effect
from encounters.overrides.counting import counter
from encounters.overrides.ground import set_zone
from encounters.overrides.health import damage
from encounters.overrides.sheets import set_scene, set_value, settable
from encounters.table.table import Table, TableCommand
from encounters.views.cards import CardView
from encounters.views.naming import name_in_words, side_in_words, type_in_words
from encounters.views.prompts import ROLL_THEM
from encounters.views.view import View
from systems.core.ground.zones import LINK_KINDS
from systems.core.play.commands import Override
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
        prompt = view.own_prompt
        self._options = [*(prompt.options if prompt else ()), *view.offers]
        answers = prompt.verbs if prompt else []
        for_copies = [ALL] if prompt and prompt.is_action else []
        self._verbs = list(
            dict.fromkeys([*answers, *(offer.verb for offer in view.offers), *for_copies, *self._commands])
        )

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
        if not done or (verb == ALL and len(done) == 1):
            return [command_word(word, self._view.system_name) for word in self._verbs]
        if verb == ALL:
            return self._candidates(done[1:])
        options = [option for option in self._options if option.verb == verb != ROLL_THEM]
        if not options:
            return self._arguments(self._commands[verb], done[1:]) if verb in self._commands else ()
        if options[0].is_go:
            return self._zones() if len(done) == 1 else ()
        if options[0].ability:
            return self._uses(done[1:], [option.ability for option in options])
        if len(done) == 1:
            local = self._view.local_ids()
            return [
                local.get(option.target, option.target) or self._view.in_words(option.command).partition(" ")[2]
                for option in options
                if " " in option.command
            ]
        prompt = self._view.own_prompt
        choice = prompt.choice if prompt and options[0].is_attack else None
        if choice is None:
            return ()
        weapons = list(dict.fromkeys(option.weapon for option in options))
        twists = {twist.word: twist.values for weapon in weapons for twist in choice.twists(weapon)}
        last = recognise(done[-1], ["with", *twists], self._view.system_name)
        return self._terms(weapons if last == "with" else twists.get(last or "") or ["with", *twists])

    def _uses(self, done: list[str], abilities: list[str]) -> Iterable[str]:
        """An ability, then “on”, then whom."""
        if len(done) < 2:
            return self._terms(["on"] if done else abilities)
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

    def _arguments(self, command: Override | TableCommand, done: list[str]) -> Iterable[str]:
        """A command is known by its function, since a game may have one of the same name that means something else."""
        table, view, run = self._table, self._view, command.run
        system, usage = table.fight.system, command.usage.split()[1:]
        slot = usage[len(done)] if len(done) < len(usage) else ""
        if run is add and all(word.isdigit() for word in done):
            return [
                *(card.group or card.name for card in view.combatants),
                *(name_in_words(name, system) for name in templates_at(table)),
            ]
        if run is next_fight:
            return [
                *table.prepared,
                *(name for name, path in shipped_encounters().items() if path.parent.name == system.name),
            ]
        if run is explain:
            return [command_word(name, system.name) for name in self._commands]
        if "NAME" in slot or "TARGET" in slot or (done and recognise(done[-1], _AFTER_A_NAME)):
            return [
                *self._names(),
                *(side_in_words(card.side) for card in view.cards if "SIDE" in slot),
                *(f"{term('in')}:{zone}" for zone in self._zones() if "," in slot),
            ]
        if slot == "ZONE" or (run is set_zone and len(done) == 2):
            return self._zones()
        if slot.startswith("ANSWER"):
            return [command_word(answer.split()[0], system.name) for answer in system.standing_answers]
        if run is set_zone:
            return self._terms([*list(kinds_of(system.zone))[1:], *LINK_KINDS]) if len(done) == 1 else ()
        if run is set_scene and not done:
            return self._terms(kinds_of(system.scene))
        if run is damage and len(done) in (2, 3):
            named = (kind for card in self._cards(done[0]) if card.sheet for kind in types_named_by(card.sheet))
            types = sorted({type_in_words(in_english(kind)) for kind in named})
            return [*(types if len(done) == 2 else ()), term("half")]
        if run is effect and len(done) > 1:
            return self._effect_words(done[-1])
        if len(done) == 1:
            if run is counter:
                return [name for card in self._cards(done[0]) for name in card.counters]
            if run is set_value:
                return self._terms(settable(system))
            if slot == "LABEL":
                worn = [each.label for card in view.cards for each in card.effects]
                return worn if run is clear else [*worn, *self._terms(known_effects(table.fight))]
        keywords = re.findall(r"\b[a-z]{2,}\b", " ".join(usage[min(len(done), 2) :]))
        return self._terms(keywords)
