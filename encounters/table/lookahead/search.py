"""Weigh the answers to a prompt, by successive halving: all get a few fights, and the better half gets more.

Each is compared with the tactics' own answer in the same futures, and overrules it only on a clear lead. Taking
whichever came out best would mostly be taking the luckiest.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil, inf, log2, sqrt
from random import Random
from statistics import fmean

from encounters.table.lookahead.candidates import candidates
from encounters.table.lookahead.futures import Futures
from encounters.table.run import Run
from systems.core.play.fight import Fight
from systems.core.play.prompts import Choice, Move
from systems.core.state.fighter import UP

#: The prompts that the tactic may answer in imagined fights, for one real answer: about a third of a second.
SHARP_WORK = 40_000
#: Near a fight's end a future costs almost nothing, and hundreds more would settle nothing. So each counts as this
#: much toward the most that a stage may have.
_WORK_A_FUTURE = 800
#: A lead is clear from this many standard errors. Those from 1 to 2 were measured, and gained nothing.
_CLEAR = 2.0
#: Nor is one that is sure but tiny, as when the fight is as good as over.
_LEAST_LEAD = 0.015
#: Fewer fights than this can rank the answers, but never make a lead clear.
_FEWEST = 8
#: What ending with everyone unhurt is worth, beside 1 for winning. It tells a rout from a near thing.
_WORTH_OF_HEALTH = 0.5


@dataclass(eq=False)
class Trial:
    """One answer, and how it fared in each future that it was given."""

    move: Move
    winners: list[str] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    def lead(self, other: "Trial") -> tuple[float, float]:
        """By how much it does better in the futures that both had, and the standard error of that."""
        gaps = [own - theirs for own, theirs in zip(self.scores, other.scores, strict=False)]
        if len(gaps) < _FEWEST:
            return fmean(gaps or [0]), inf
        mean = fmean(gaps)
        return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))

    def clearly_beats(self, other: "Trial") -> bool:
        mean, error = self.lead(other)
        return mean > max(_CLEAR * error, _LEAST_LEAD)


class Search:
    def __init__(self, run: Run, rng: Random, tactics: Mapping[str, str] | None = None, usual: str = "") -> None:
        """`run` stands at a choice, and is left as it is. `rng` has nothing to do with the dice to come.

        `usual` is a canonical line, to stand for the tactics' own answer.
        """
        prompt = run.prompt
        assert isinstance(prompt, Choice)
        self._run, self.side = run, prompt.actor.side
        self._futures = Futures(rng.getrandbits(63), tactics)
        first = prompt.read(run.words(usual)) if usual else self._futures.by_tactics(prompt, rng)
        self.trials = [Trial(move) for move in candidates(prompt, first)]
        #: The tactics' own answer.
        self.usual = self.trials[0]
        self.best = self.usual

    def spend(self, work: int, finalists: int = 1) -> list[Trial]:
        """Settle `best`, and return the `finalists`: the rivals of the usual answer that were tried longest.

        With one finalist only `best` matters, so it stops as soon as no rival is ahead.
        """
        rivals = self.trials[1:]
        stages = 2 + ceil(log2(max(1, len(rivals) / finalists)))
        for stage in range(1, stages + 1):
            most = len(self.usual.scores) + finalists * work // _WORK_A_FUTURE
            while self._futures.work < work * stage / stages and len(self.usual.scores) < most:
                if not self._try([self.usual, *rivals], give_up_at=2 * work):
                    return rivals[:finalists]
            rivals.sort(key=lambda rival: -rival.lead(self.usual)[0])
            del rivals[max(finalists, ceil(len(rivals) / 2)) :]
            if finalists == 1:
                rivals = [rival for rival in rivals if rival.lead(self.usual)[0] > 0]
                if not rivals:
                    break
        self.best = next((rival for rival in rivals if rival.clearly_beats(self.usual)), self.usual)
        return rivals

    def _try(self, trials: list[Trial], give_up_at: int) -> bool:
        """Give each one the next future. False if a crowd makes even that too much."""
        self._futures.draw()
        for trial in trials:
            if self._futures.work > give_up_at:
                return False
            ending = self._futures.from_run(answered(self._run, trial.move))
            trial.winners.append(ending.winner())
            trial.scores.append(_score(ending, self.side))
        return True


def answered(run: Run, move: Move) -> Run:
    """A run like this one, in which the move has been made."""
    twin = run.copy()
    twin.fight.events = None
    assert isinstance(twin.prompt, Choice)
    twin.move(twin.prompt.read(twin.words(move.command())))
    return twin


def _score(ending: Fight, side: str) -> float:
    health, heads = [0.0, 0.0], [0, 0]
    for fighter in ending.fighters.values():
        if fighter.present and not fighter.hazard:
            ours = fighter.side == side
            heads[ours] += 1
            if fighter.status == UP:
                health[ours] += 1 - ending.system.condition(fighter) / 4
    margin = health[True] / (heads[True] or 1) - health[False] / (heads[False] or 1)
    return (ending.winner() == side) + _WORTH_OF_HEALTH * margin


def looks_ahead(fight: Fight, tactic: str) -> bool:
    """A game that has a tactic of that name keeps it."""
    return tactic == "sharp" and tactic not in fight.system.tactics


def sharp_move(run: Run, rng: Random, tactics: Mapping[str, str] | None = None) -> Move:
    """The tactic `sharp`. In the fights that it imagines, every sharp fighter plays by the default tactics."""
    search = Search(run, rng, tactics)
    if len(search.trials) > 1:
        search.spend(SHARP_WORK)
    return search.best.move
