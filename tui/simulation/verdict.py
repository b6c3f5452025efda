"""A simulation's result in a sentence."""

from collections.abc import Iterator

from encounters.simulation.costs import ALIVE, HEALTH, UNHURT
from encounters.simulation.position import Position
from encounters.simulation.result import Result
from encounters.views.naming import side_in_words
from systems.core.play.fight import DRAW
from systems.core.wording.language import N_, _, term
from systems.core.wording.text import listed, printable
from tui.phrases import decimal, percent

_MOST_COSTS = 2
_MOST_NAMED = 4
_RARE = 0.02
#: The party's least percentage of wins for each word, and the word's colour.
_GRADES = (
    (85, N_("Easy for {side}"), "green"),
    (70, N_("Leaning to {side}"), "green"),
    (40, N_("Fair for {side}"), "yellow"),
    (25, N_("Hard for {side}"), "red"),
    (0, N_("Deadly for {side}"), "red"),
)


def grade(result: Result) -> tuple[str, str]:
    """How the fight looks for the party, and a colour for that."""
    party = result.position.party
    if result.position.decided:
        return _("Already over"), "blue"
    if 2 * result.draws > result.fights:
        return _("Mostly a draw"), "yellow"
    return _graded(result.chance(party), party)


def evening_grade(result: Result) -> tuple[str, str]:
    return _graded(result.share(result.cleared), result.position.party)


def _graded(chance: float, party: str) -> tuple[str, str]:
    # Rounded as it is shown, so that the word never contradicts the figure beside it.
    wins = round(100 * chance)
    _least, words, colour = next(entry for entry in _GRADES if wins >= entry[0])
    return _(words, side=side_in_words(party)), colour


def footnotes(position: Position) -> Iterator[str]:
    """What the foes are worth, and what the verdict leaves out."""
    if position.experience:
        yield _("The foes are worth {points} XP.", points=position.experience)
    if position.unplayed:
        named = (f"{name} ({listed(things, _MOST_NAMED)})" for name, things in position.unplayed.items())
        yield _("Left out, since only the GM can play it: {things}.", things=printable(listed(named, 2 * _MOST_NAMED)))


def verdict(result: Result, closing: bool = False) -> str:
    """The chances, and the cost. Where it is `closing` a report, the chances have the last line."""
    lines = [_chances(result), "" if result.position.decided else cost(result)]
    return "\n".join(filter(None, reversed(lines) if closing else lines))


def supply_in_words(result: Result, name: str) -> str:
    own = {HEALTH: _("health"), UNHURT: _("unhurt"), ALIVE: _("alive")}
    return own.get(name) or printable(term(name, result.position.header["system"]))


def cost(result: Result) -> str:
    """What the party pays for a win, the scarcest first. Empty if wins are too rare to say."""
    paid, parts = result.paid, []
    if not paid or result.chance(result.position.party) < _RARE:
        return ""
    health, full = paid.pop(HEALTH, (0, 1))
    if health / full >= 0.005:
        parts.append(_("{share} of their health", share=percent(health / full)))
    wounded, heads = paid.pop(UNHURT, (0, 1))
    if wounded >= 0.05:
        parts.append(_("{count} of {most} wounded", count=decimal(wounded), most=round(heads)))
    supplies = sorted((name for name in paid if paid[name][0] >= 0.05), key=lambda name: -paid[name][0] / paid[name][1])
    parts += _scarcest(result, paid, supplies)
    return _("A win costs {costs}.", costs=", ".join(parts)) if parts else _("A win costs next to nothing.")


def evening_verdict(result: Result) -> str:
    chance = percent(result.share(result.cleared))
    lines = [_("{grade}: {win} to win every fight.", grade=evening_grade(result)[0], win=chance)]
    if number := result.breaks_at:
        title = printable(_(result.stages[number - 1].position.title))
        lines.append(_("The party breaks most often in fight {number}, {title}.", number=number, title=title))
    left, parts = result.stages[-1].left, []
    if HEALTH in left:
        health, full = left.pop(HEALTH)
        parts.append(_("{share} of their health", share=percent(health / full)))
    drawn_on = (name for name, (own, most) in left.items() if name != ALIVE and most - own >= 0.05)
    parts += _scarcest(result, left, sorted(drawn_on, key=lambda name: left[name][0] / left[name][1]))
    if parts:
        lines.append(_("A winning evening leaves {things}.", things=", ".join(parts)))
    return "\n".join(lines)


def _scarcest(result: Result, amounts: dict[str, tuple[float, float]], names: list[str]) -> Iterator[str]:
    for name in names[:_MOST_COSTS]:
        count, most = amounts[name]
        yield _(
            "{supply} ({count} of {most})", supply=supply_in_words(result, name), count=decimal(count), most=round(most)
        )


def _chances(result: Result) -> str:
    party, tally = result.position.party, result.tally
    if (winner := result.position.decided) == DRAW:
        return _("{grade}: nobody is left.", grade=grade(result)[0])
    if winner:
        return _("{grade}: victory for {side}.", grade=grade(result)[0], side=side_in_words(winner))
    values = {
        "grade": grade(result)[0],
        "win": percent(result.chance(party)),
        "fall": percent(result.share(tally.any_fell[party])),
    }
    if tally.any_died[party]:
        death = percent(result.share(tally.any_died[party]))
        return _("{grade}: {win} to win, {fall} that someone falls, {death} a death.", death=death, **values)
    return _("{grade}: {win} to win, {fall} that someone falls.", **values)
