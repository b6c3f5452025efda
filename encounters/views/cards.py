"""One fighter, as one viewer may know it."""

from functools import cached_property
from typing import NamedTuple

from encounters.views.effects import duration_of, gives_away, ticks_of, workings_of
from encounters.views.ground import map_view
from encounters.views.naming import label_in_words, name_in_words, names_in_words
from encounters.views.viewer import Sight
from systems.core.play import counters
from systems.core.play.system import System
from systems.core.sheets.distances import in_units
from systems.core.sheets.schema import Data
from systems.core.sheets.sheet import Sheet, counters_of
from systems.core.state import places
from systems.core.state.cards import Card
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import printable

#: In step with `System.condition`. The codes go into `--json`.
CONDITIONS = {
    "unhurt": N_("unhurt"),
    "hurt": N_("hurt"),
    "badly hurt": N_("badly hurt"),
    "near collapse": N_("near collapse"),
}
STATUS_WORDS = {
    "up": N_("up"),
    "down": N_("down"),
    "dead": N_("dead"),
    "fled": N_("fled"),
    "surrendered": N_("surrendered"),
    "removed": N_("removed"),
}


class EffectView(NamedTuple):
    label: str
    modifiers: dict[str, int]
    #: The label with its modifiers and duration, in words.
    text: str
    #: The label with what it does to health each turn, for where room is short.
    brief: str
    ticks: bool


def _unnumbered(alias: str) -> str:
    stem, _space, number = alias.rpartition(" ")
    return stem if number.isdecimal() else ""


class CardView:
    """Only the cheap facts are worked out at once: a screen shows few of 500 cards."""

    def __init__(self, fighter: Fighter, sight: Sight, initiative: float | None) -> None:
        self._fighter, self._sight = fighter, sight
        gm = sight.viewer.is_gm
        self.id = sight.id_of(fighter)
        self.name = sight.name(fighter)
        self.given_name = sight.given_name(fighter)
        self.side = fighter.side
        self.status = fighter.status
        self.player = fighter.player
        self.hazard = fighter.hazard
        #: Whether its numbers may be shown.
        self.known = sight.knows(fighter)
        self.initiative = initiative if self.known else None
        masked = fighter.alias and not sight.plays(fighter)
        #: The name that its copies share, as this viewer knows it.
        self.group = fighter.group and name_in_words(
            _unnumbered(fighter.alias) if masked else fighter.group, sight.fight.system
        )
        self.hidden = fighter.hidden
        #: On a map: the id of its zone, and of the one that it is part way to.
        self.zone, self.toward = "" if fighter.hazard else fighter.zone_at, fighter.zone_toward
        self.delayed = bool(fighter.delayed_in_round) and fighter.status == UP
        self.temp = fighter.temp_health if self.known else 0
        self.alias = printable(fighter.alias) if gm else ""
        self.notes = printable(fighter.notes) if gm else ""

    @property
    def engaged(self) -> tuple[str, ...]:
        sight = self._sight
        foes = (sight.fight.fighters[key] for key in self._fighter.engaged_with)
        return tuple(sight.id_of(foe) for foe in foes if sight.sees(foe))

    @property
    def whereabouts(self) -> list[str]:
        """In words: its zone, where it is going, and where its weapons lie."""
        fight, fighter = self._sight.fight, self._fighter
        if not (fight.ground and self.zone):
            return []
        name_of = map_view(fight.ground, fight.system.name).name_of
        told = [name_of(self.zone)]
        if self.toward:
            left = in_units(places.walk_to(fight, fighter, self.toward), fight.ground.unit)
            going = _("{distance} from {zone}", distance=left, zone=name_of(self.toward))
            told.append(going if self.known else _("on the way to {zone}", zone=name_of(self.toward)))
        lying = places.lying_weapons(fighter).items()
        return told + [_("{weapon} lies in {zone}", weapon=fight.system.term(w), zone=name_of(at)) for w, at in lying]

    @cached_property
    def card(self) -> Card:
        fight = self._sight.fight
        card = Card() if self.hazard else self._sight.ask(lambda: fight.system.card(fight, self._fighter), Card())
        card = card._replace(tags=[tag._replace(text=names_in_words(tag.text, fight.system)) for tag in card.tags])
        return card if self.known else Card(tags=[tag for tag in card.tags if tag.public])

    @property
    def system(self) -> System:
        return self._sight.fight.system

    @property
    def sheet(self) -> Sheet | None:
        return self._fighter.sheet if self.known and not self.hazard else None

    @property
    def condition(self) -> str:
        """A key of CONDITIONS."""
        return self._sight.ask(lambda: list(CONDITIONS)[self._sight.fight.system.condition(self._fighter)], "hurt")

    @property
    def is_hurt(self) -> bool:
        return self.condition != next(iter(CONDITIONS))

    @property
    def looks(self) -> str:
        """How it is doing, in a word or two."""
        return _(CONDITIONS[self.condition] if self.status == UP else STATUS_WORDS[self.status])

    @property
    def figures(self) -> Data:
        return self._sight.ask(lambda: self._sight.fight.system.figures(self._fighter), {}) if self.known else {}

    @property
    def counters(self) -> dict[str, tuple[int, int]]:
        """By name: what is left, and how many it holds when full."""
        known = counters_of(self._fighter.sheet) if self.known else {}
        return {name: (counters.left(self._fighter, name), counter.max) for name, counter in known.items()}

    def counter_text(self, name: str) -> str:
        left, most = self.counters[name]
        return f"{label_in_words(name.replace('_', ' '), self.system)} {left}/{most}"

    @property
    def upkeep(self) -> list[str]:
        """In words: whether it has delayed, its temporary health and its counters."""
        delayed = [_("delayed")] if self.delayed else []
        temp = [_("{amount} temporary health", amount=self.temp)] if self.temp else []
        return [*delayed, *temp, *map(self.counter_text, self.counters)]

    @property
    def tally(self) -> tuple[int | None, int | None]:
        """Damage dealt and taken. What got through a foe's armour is the GM's to know."""
        return self._fighter.dealt if self._sight.viewer.is_gm else None, self._fighter.taken if self.known else None

    @cached_property
    def effects(self) -> list[EffectView]:
        views = []
        for effect in self._fighter.effects:
            if gives_away(effect.label, self._fighter, self._sight):
                continue
            modifiers = dict(effect.modifiers) if self.known else {}
            details = [*(workings_of(effect, self._sight) if self.known else ()), *duration_of(effect, self._sight)]
            label = printable(effect.label)
            shown = label_in_words(label, self.system)
            text = f"{shown} ({', '.join(details)})" if details else shown
            views.append(
                EffectView(
                    label,
                    modifiers,
                    text,
                    " ".join([shown, *(ticks_of(effect) if self.known else ())]),
                    self.known and bool(effect.takes or effect.regains),
                )
            )
        return views
