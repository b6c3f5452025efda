"""The beats worth telling, and a few sentences for each."""

from collections.abc import Callable
from typing import NamedTuple

from encounters.story.curve import Swing
from encounters.story.exchanges import Exchange, exchanges_in, weight_of
from encounters.story.luck import rank_of
from encounters.views.event_words import word_event
from encounters.views.viewer import Sight
from encounters.wording import RESTS
from systems.core.state.common_events import HURT
from systems.core.state.events import Event, Party
from systems.core.wording.language import N_, _

_MOST_SENTENCES = 4
#: A fourth turning point is told only if it moved the chance this much.
_WORTH_A_FOURTH = 0.08
#: A throw is remarked on if one so good, or so bad, comes no more often than once in so many.
_RARE = 20


class Highlight(NamedTuple):
    #: Its place in the curve.
    place: int
    text: str
    #: On its rarest throw, if one was rare.
    remark: str


def _exchanges(swing: Swing) -> list[Exchange]:
    """A rest heals much, but is nobody's finest hour."""
    events = swing.beat.events
    return [] if any(event.code == RESTS.code for event in events) else list(exchanges_in(events))


def turning_points(curve: list[Swing], party: str, sight: Sight) -> list[Highlight]:
    """In the order they happened. Where the chance hardly moved, the heaviest blows stand in."""
    told = {place: found for place, swing in enumerate(curve) if (found := _exchanges(swing))}

    causes = {place: [each for each in told[place] if _explains(each, curve[place], party)] for place in told}

    def importance(place: int) -> float:
        # A blow that did less than was hoped lowers the chance, but nobody remembers it as the turn of the tide.
        swing = abs(curve[place].change) * (1 if causes[place] else 0.25)
        return swing + min(0.05, sum(each.weight for each in told[place]) / 300)

    ranked = sorted(told, key=importance, reverse=True)
    chosen = ranked[:3] + [place for place in ranked[3:4] if importance(place) >= _WORTH_A_FOURTH]
    return [_moment(place, causes[place] or told[place], sight) for place in sorted(chosen)]


def _explains(exchange: Exchange, swing: Swing, party: str) -> bool:
    """It favoured the side whose chance rose, or nobody."""
    favour = [who.side == party for who in exchange.winners] + [who.side != party for who in exchange.losers]
    return not favour or (swing.change > 0) in favour


def best_moment(hero_id: str, curve: list[Swing], sight: Sight) -> Highlight | None:
    return _extreme(hero_id, curve, sight, 1, lambda exchange: exchange.winners)


def worst_moment(hero_id: str, curve: list[Swing], sight: Sight) -> Highlight | None:
    return _extreme(hero_id, curve, sight, -1, lambda exchange: exchange.losers)


def _extreme(
    hero_id: str, curve: list[Swing], sight: Sight, sign: int, concerned: Callable[[Exchange], list[Party]]
) -> Highlight | None:
    found: list[tuple[float, int, list[Exchange]]] = []
    for place, swing in enumerate(curve):
        exchanges = _exchanges(swing)
        if own := [each for each in exchanges if any(who.id == hero_id for who in concerned(each))]:
            # Of the beat's swing, the hero has their share.
            worth = sign * swing.change * len(own) / len(exchanges)
            worth += sum(each.weight for each in own) / 30 + min(0.05, _harm_known(own, sight) / 400)
            found.append((worth, place, own))
    return _moment(*max(found, key=lambda each: each[0])[1:], sight) if found else None


def _harm_known(exchanges: list[Exchange], sight: Sight) -> int:
    events = (event for each in exchanges for event in each.events if event.target and sight.knows(event.target))
    return sum(amount for event in events if isinstance(amount := event.details.get("amount"), int))


def _moment(place: int, exchanges: list[Exchange], sight: Sight) -> Highlight:
    """The weightiest exchanges, as many as there is room for."""
    ranked = sorted(range(len(exchanges)), key=lambda at: -exchanges[at].weight)
    told: dict[int, list[str]] = {}
    for at in ranked[:_MOST_SENTENCES]:
        sentences = _sentences(exchanges[at], sight)
        if len(set(sentences).union(*told.values())) <= _MOST_SENTENCES:
            told[at] = sentences
    text = " ".join(dict.fromkeys(sentence for at in sorted(told) for sentence in told[at]))
    return Highlight(place, text, _remark(exchanges[ranked[0]], sight))


def _sentences(exchange: Exchange, sight: Sight) -> list[str]:
    """Whose doing it was, and the weightiest of what came of it. Of many alike, the first will do."""
    events, lead = exchange.events, exchange.events.index(exchange.lead)
    first_of_kind = {event.code: at for at, event in reversed(list(enumerate(events)))}.values()
    # Of one who fell, “is hurt” says nothing more.
    felled = {event.actor.id for event in events if event.actor and event.tone == "fall"}
    idle = [
        e for e in events if e.code == HURT.code and e.target and e.target.id in felled and not sight.knows(e.target)
    ]
    worth_saying = [
        at
        for at in first_of_kind
        if at != lead
        and events[at] not in idle
        and (weight_of(events[at]) > 1 or (at > lead and not exchange.sufferers))
    ]
    kept = sorted([lead, *sorted(worth_saying, key=lambda at: (-weight_of(events[at]), at))[: _MOST_SENTENCES - 1]])
    lines = (line.text.strip() for at in kept for line in word_event(events[at], sight) if line.tone != "dice")
    return [line if line[-1:] in ".!?…" else line + "." for line in lines]


def _remark(exchange: Exchange, sight: Sight) -> str:
    """Only of a throw that pushed the way things went: good for the one who came off best, or bad for the other."""
    losers, remarks = {who.id for who in exchange.losers}, [(0, "")]
    for event in exchange.events:
        if (roller := _roller(event)) and sight.knows(roller) and (rank := rank_of(event)) and rank.same:
            unlucky = roller.id in losers
            once_in = round(1 / (rank.worse + rank.same if unlucky else max(rank.same, 1 - rank.worse)))
            text = (
                N_("Only one roll in {count} is as bad as {name}'s.")
                if unlucky
                else N_("Only one roll in {count} is as good as {name}'s.")
            )
            if once_in >= _RARE:
                remarks.append((once_in, _(text, count=once_in, name=sight.name(roller))))
    return max(remarks)[1]


def _roller(event: Event) -> Party | None:
    return next(
        (who for who in (event.actor, event.target) if who and event.roll and who.id == event.roll.roller), None
    )
