"""Play a fight to its end from several states, each with the same luck.

Dice are dealt by whose turn it is, for what and in which round, rather than in a row. One different move then leaves
everyone else's dice as they were, and a few fights are enough to tell two states apart.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from random import Random

from encounters.table.answerers import tactic_of
from encounters.table.quick_dice import QuickDice
from encounters.table.run import Run
from systems.core.dice.throws import Dice, Throw
from systems.core.play.fight import Fight
from systems.core.play.machine import Interlude, advance
from systems.core.play.outcomes import OutcomeTable
from systems.core.play.prompts import Choice, Move, Prompt, Roll
from systems.core.sheets.sheet import abilities_of
from systems.core.state.fighter import Fighter

#: How many times as long a prompt takes where there are abilities to weigh and play, and on a map.
_WEIGHT_WITH_ABILITIES, _WEIGHT_ON_A_MAP = 4, 1.5
#: Who, for what, with which dice, and in which round.
_Occasion = tuple[str, str, str, int]


@lru_cache(maxsize=1024)
def _notation(dice: Dice) -> str:
    """Equal dice are not always one object, and what a cache still holds must not change a result."""
    return str(dice)


class _TacticsRandom(Random):
    """What tactics draw from: in one future, the same numbers for the same fighter and round."""

    def __init__(self, source: Random) -> None:
        super().__init__(0)
        self._source = source
        self.occasion = ("", 0, 0)
        self.drawn: dict[tuple[str, int, int], float] = {}

    def random(self) -> float:
        fighter, number, count = self.occasion
        self.occasion = (fighter, number, count + 1)
        return self.drawn.setdefault(self.occasion, self._source.random())


class Futures:
    def __init__(self, seed: int, tactics: Mapping[str, str] | None = None) -> None:
        """`tactics` are by fighter id, where they are not the fighter's own."""
        self._seed, self._tactics = seed % 2**63, tactics or {}
        self._luck = QuickDice()
        self._for_tactics = _TacticsRandom(self._luck.rng)
        self._dealt: dict[_Occasion, list[Throw]] = {}
        self._used: dict[_Occasion, int] = {}
        self._count, self._weight = 0, 1.0
        #: The GM may have changed the rules, the scene or the map between two of the states.
        self._outcomes: dict[object, OutcomeTable] = defaultdict(lambda: OutcomeTable(self._fall, self._choose))
        #: In prompts answered, copying included. Budgets count this and never seconds, so a seed gives one result.
        self.work = 0.0

    def draw(self) -> None:
        """Go on to a future with new luck."""
        self._luck.begin(self._seed, self._count)
        self._count += 1
        self._dealt.clear()
        self._for_tactics.drawn.clear()

    def from_state(self, start: Fight) -> Fight:
        """How the fight ends from a state between two actions."""
        self._begin(start)
        self.work += len(start.fighters)
        return self._play_out(start.copy())

    def from_run(self, run: Run) -> Fight:
        """How the fight ends from the middle of an action. The run is used up."""
        self._begin(run.fight)
        self.work += 10 + 2 * len(run.fight.fighters)
        while run.journal:
            if isinstance(run.prompt, Interlude):
                return run.fight
            answer = self._answer(run.prompt)
            if isinstance(answer, Move):
                run.move(answer)
            else:
                run.throw(answer)
        return self._play_out(run.start)

    def _begin(self, fight: Fight) -> None:
        self._fight = fight
        self._used.clear()
        has_abilities = any(abilities_of(fighter.sheet) for fighter in fight.fighters.values())
        self._weight = _WEIGHT_WITH_ABILITIES if has_abilities else _WEIGHT_ON_A_MAP if fight.ground else 1

    def _play_out(self, fight: Fight) -> Fight:
        self._fight, fight.outcomes = fight, self._outcomes[fight.rules, fight.scene, fight.ground]
        send = advance(fight, through_round=fight.round + fight.rules.round_cap).send
        answer: object = None
        while True:
            try:
                prompt = send(answer)
            except StopIteration:
                return fight
            if isinstance(prompt, Choice) and (
                (not fight.goes_on and fight.winner()) if prompt.opens_turn else isinstance(prompt, Interlude)
            ):
                return fight
            answer = self._answer(prompt)

    def _answer(self, prompt: Prompt) -> Move | Throw:
        if isinstance(prompt, Roll):
            return self._fall(prompt.dice, prompt.purpose, prompt.actor)
        assert isinstance(prompt, Choice)
        return self._choose(prompt)

    def _choose(self, prompt: Choice) -> Move:
        self.work += self._weight
        self._for_tactics.occasion = (prompt.actor.id, self._fight.round, 0)
        return self.by_tactics(prompt, self._for_tactics)

    def _fall(self, dice: Dice, purpose: str, roller: Fighter | None = None) -> Throw:
        self.work += self._weight
        occasion = (self._fight.active or (roller.id if roller else ""), purpose, _notation(dice), self._fight.round)
        count = self._used[occasion] = self._used.get(occasion, 0) + 1
        throws = self._dealt.setdefault(occasion, [])
        if len(throws) < count:
            throws.append(self._luck.fall(dice, purpose, with_faces=True))
        return throws[count - 1]

    def by_tactics(self, prompt: Choice[Fighter, Fight], rng: Random) -> Move:
        actor = prompt.actor
        return tactic_of(prompt.fight.system.all_tactics, actor, self._tactics.get(actor.id))(prompt, rng)
