"""A beat's events, read as blows and what came of them. It goes by tones, parties and details, to suit any game."""

from collections.abc import Iterator
from dataclasses import dataclass

from encounters.story.curve import UNAIMED_USES, matters
from systems.core.state import common_events as common
from systems.core.state.events import Event, Party

_WEIGHTS = {"fall": 5, "harm": 2, "warning": 2, "relief": 2, "hit": 1, "gm": 1}
_BLOWS_END = (common.HURT.code, common.UNHURT.code, common.MISSES.code)
_ENTRANCES = (common.ARRIVES.code, common.APPEARS.code)


def weight_of(event: Event) -> int:
    return 4 if event.code in _ENTRANCES else 3 if event.code == common.HURT.code else _WEIGHTS.get(event.tone, 0)


@dataclass
class Exchange:
    """Events in a row that concern the same two fighters."""

    events: list[Event]

    @property
    def lead(self) -> Event:
        """The one that says who did it, to whom and with what."""
        blows = [event for event in reversed(self.events) if _is_blow(event)]
        plain = (event for event in blows if event.code in (common.HITS.code, common.MISSES.code))
        return next(plain, blows[0] if blows else self.events[0])

    @property
    def weight(self) -> int:
        return sum(map(weight_of, self.events))

    @property
    def sufferers(self) -> list[Party]:
        """Harm befalls an event's actor, unless it has an amount, which the actor deals."""
        harmful = (event for event in self.events if event.tone in ("harm", "fall"))
        parties = (event.target if self._is_dealt(event) else event.actor for event in harmful)
        return [party for party in parties if party]

    @staticmethod
    def _is_dealt(event: Event) -> bool:
        numbers = any(isinstance(value, int) for value in event.details.values())
        return event.target is not None and (numbers or event.tone == "fall")

    @property
    def losers(self) -> list[Party]:
        """Those who suffered, or else one who struck to no effect."""
        in_vain = self.lead.actor and self.lead.target and "weapon" in self.lead.details
        return self.sufferers or ([self.lead.actor] if in_vain and self.lead.actor else [])

    @property
    def winners(self) -> list[Party]:
        """One who hurt another, and those who saved their skin, were healed or joined in."""
        striker, sufferers = self.lead.actor, {party.id for party in self.sufferers}
        helped = (e.actor for e in self.events if e.tone == "relief" or e.code == common.ARRIVES.code)
        return [party for party in (striker if sufferers else None, *helped) if party and party.id not in sufferers]


def exchanges_in(events: list[Event]) -> Iterator[Exchange]:
    settled = {_parties(event) for event in events if event.code in (common.HITS.code, common.MISSES.code)}
    run: list[Event] = []
    between: frozenset[str] = frozenset()
    #: An ability that names no target opens the exchange with each of those whom it reaches.
    cause: list[Event] = []
    for event in filter(matters, events):
        own = _parties(event)
        if event.code in UNAIMED_USES or _is_blow(event):
            cause = [] if _is_blow(event) else [event]
        if event.code == common.ROLLS.code and not run:
            continue
        if event.code == common.ATTACKS.code and own in settled:
            continue
        # A sweep or a blast also fells those at whom it was not aimed.
        follows = own <= between or (len(own) == 1 and len(between) > 1 and event.tone == "fall")
        another_blow = _is_blow(event) and any(e.code in _BLOWS_END for e in run)
        if run and (another_blow or not follows):
            if run != cause:
                yield Exchange(run)
            run = [] if cause == [event] else cause[:]
            between = frozenset().union(*map(_parties, run))
        run.append(event)
        between |= own
    if run:
        yield Exchange(run)


def _is_blow(event: Event) -> bool:
    return event.target is not None and not event.details.keys().isdisjoint(("weapon", "ability"))


def _parties(event: Event) -> frozenset[str]:
    return frozenset(party.id for party in (event.actor, event.target) if party)
