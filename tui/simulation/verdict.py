"""A simulation's result in a sentence."""

from collections.abc import Iterator

from encounters.simulation.position import Position
from encounters.simulation.result import Result
from encounters.views.naming import side_in_words
from systems.core.play.fight import DRAW
from systems.core.wording.language import N_, _
from systems.core.wording.text import listed, printable
from tui.phrases import percent

_MOST_NAMED = 4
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
    # Rounded as it is shown, so that the word never contradicts the figure beside it.
    wins = round(100 * result.chance(party))
    _least, words, colour = next(entry for entry in _GRADES if wins >= entry[0])
    return _(words, side=side_in_words(party)), colour


def footnotes(position: Position) -> Iterator[str]:
    """What the foes are worth, and what the verdict leaves out."""
    if position.experience:
        yield _("The foes are worth {points} XP.", points=position.experience)
    if position.unplayed:
        named = (f"{name} ({listed(things, _MOST_NAMED)})" for name, things in position.unplayed.items())
        yield _("Left out, since only the GM can play it: {things}.", things=printable(listed(named, 2 * _MOST_NAMED)))


def verdict(result: Result) -> str:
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
