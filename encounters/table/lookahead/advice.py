"""What a search found, as the few best answers with the party's chance after each."""

from collections.abc import Iterable
from random import Random
from statistics import fmean
from typing import NamedTuple

from encounters.sides import contenders, party_of
from encounters.table.lookahead.search import Search, Trial
from encounters.table.run import Run
from systems.core.errors import Illegal
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice
from systems.core.wording.language import _

#: The prompts answered in imagined fights, for advice that is waited for: about a second.
ADVICE_WORK = 120_000
#: Always the same, so that advice changes only when the fight does. It has nothing to do with a table's dice.
_SEED = 1
_SHOWN = 5
#: A chance from fewer fights than this would only mislead.
_FEWEST_FIGHTS = 10


class Answer(NamedTuple):
    #: A canonical line.
    command: str
    #: The party's chance of winning after it, whoever gives it.
    wins: float
    #: It cannot be told from the first; for the first, some other cannot.
    close: bool
    #: It is the table's suggestion.
    usual: bool


class Advice(NamedTuple):
    #: The best for the one who answers comes first.
    answers: list[Answer]
    #: The fights played for each.
    fights: int


def choice_at(run: Run) -> Choice:
    """Raises `Refused` if there is nothing to advise on."""
    prompt, fight = run.prompt, run.fight
    if fight.winner() or fight.played_on:
        raise Illegal(_("The fight is decided, so there is nothing to advise on."))
    if not isinstance(prompt, Choice) or isinstance(prompt, Interlude) or prompt.actor.hazard:
        raise Illegal(_("There is no choice to make just now. Ask again at the next one."))
    if len({fighter.side for fighter in contenders(fight)}) < 2:
        raise Illegal(_("Advice needs two sides. Give the foes a “side” of their own."))
    return prompt


def advice_at(run: Run, work: int = ADVICE_WORK, *, suggested: str = "") -> Advice:
    """`suggested` is the table's own suggestion: left to itself, the tactic might well draw another target."""
    search, party = Search(run, Random(_SEED), usual=suggested), party_of(run.fight)
    finalists = search.spend(work, finalists=_SHOWN - 1)
    best, usual = search.best, search.usual
    fights = min(len(trial.winners) for trial in (usual, *finalists))
    if fights < _FEWEST_FIGHTS:
        return Advice([], 0)
    wins = {trial: trial.winners[:fights].count(party) / fights for trial in (usual, *finalists)}
    sign = 1 if search.side == party else -1
    others = sorted((trial for trial in wins if trial is not best), key=lambda trial: -sign * wins[trial])
    # One that came out ahead of the best, with no clear lead, was lucky for all we know: they share one figure.
    level = [best]
    for trial in others:
        if sign * (wins[trial] - _mean(wins, level)) > 0:
            level.append(trial)
    wins |= dict.fromkeys(level, _mean(wins, level))
    close = [trial for trial in others if not best.clearly_beats(trial)]
    close += [best] if close else []
    return Advice([Answer(t.move.command(), wins[t], t in close, t is usual) for t in (best, *others)], fights)


def _mean(wins: dict[Trial, float], trials: Iterable[Trial]) -> float:
    return fmean(wins[trial] for trial in trials)
