"""Drive the turn machine straight through: no events, no views, and no copy but the fight's start."""

from typing import NamedTuple, TypeVar

from encounters.saves.header import Header
from encounters.sides import outcome
from encounters.simulation.position import Position
from encounters.table.answerers import tactic_of
from encounters.table.lookahead.search import looks_ahead, sharp_move
from encounters.table.quick_dice import QuickDice
from encounters.table.run import Run
from systems.core.play.action import Action
from systems.core.play.common_moves import Spent
from systems.core.play.fight import Fight
from systems.core.play.machine import Interlude, advance, advance_plainly, is_plain
from systems.core.play.movement import Go, stride
from systems.core.play.outcomes import OutcomeTable
from systems.core.play.prompts import Choice, Interrupted, Move, Prompt, Roll, Rule, Tactic, at_random
from systems.core.play.reach import reach_of, set_upon
from systems.core.play.turn import take_action
from systems.core.sheets.sheet import Weapon
from systems.core.state.fight_state import Reserves
from systems.core.state.fighter import Fighter
from systems.core.state.places import join_battle

T = TypeVar("T")
#: Between the fights of one evening, so that no two have the same dice.
_SEEDS_APART = 2**40


class Played(NamedTuple):
    fight: Fight
    #: A side, "draw" if none is left, or "" if the round cap ended the fight.
    winner: str
    attacks: int


class Driver:
    def __init__(self, position: Position, seed: int) -> None:
        self.position = position
        self.seed = seed % 2**63
        self.luck = QuickDice()
        self.outcomes: OutcomeTable | None = OutcomeTable(self.luck.fall, self._by_tactics)
        header = Header.read(position.header)
        codec = header.codec
        #: Before anyone has arrived.
        self.fresh = header.encounter.fight()
        self.later = [Driver(own, seed + _SEEDS_APART * number) for number, own in enumerate(position.later, 1)]
        codec.sheets.update(position.sheets)
        self._start = codec.read(position.start)
        self._states = {number: codec.read(records) for number, records in position.states.items()}
        #: The state that the simulation is asked about.
        self.present = self.in_flight().fight
        self._tactics = {key: self._tactic_of(fighter) for key, fighter in self.present.fighters.items()}
        #: Whether each weapon that has been used with no twist is for close quarters.
        self._close: dict[Weapon, bool] = {}
        #: Those who look ahead. They need the action in flight, which the hot loop does not keep.
        self._sharp = {
            key
            for key, fighter in self.present.fighters.items()
            if looks_ahead(self.present, position.tactics.get(key, fighter.tactics)) and not fighter.hazard
        }

    def play(self, index: int, start: Fight | None = None, reserves: Reserves | None = None) -> Played:
        """`start` takes the place of the position's own, and is left as it is."""
        self.luck.begin(self.seed, index)
        if not (self._sharp or (start is None and (self.position.journal or self._start.played_on))):
            fight = (start or self._start).copy()
            fight.used, fight.reserves = {}, reserves
            return self._play_out(fight)
        run = Run(start, (), self._states.__getitem__) if start else self.in_flight()
        run.fight.events, run.fight.used, run.fight.reserves = None, {}, reserves
        while run.journal or run.fight.played_on or self._sharp:
            prompt = run.prompt
            if self.ends_at(prompt, run.fight):
                return Played(run.fight, outcome(run.fight), self.luck.attacks)
            if isinstance(prompt, Roll):
                run.throw(self.luck.throw(prompt))
            elif isinstance(prompt, Choice):
                run.move(self.answer(run))
        # The action is finished, and the run has a start of its own from which nothing has been answered.
        run.start.used, run.start.reserves = run.fight.used, reserves
        return self._play_out(run.start)

    def ends_at(self, prompt: Prompt, fight: Fight) -> bool:
        """For a fight played through a `Run`, which asks `Over` as soon as it is decided."""
        return isinstance(prompt, Interlude) or fight.round > self.position.last_round or bool(fight.played_on)

    def answer(self, run: Run) -> Move:
        """The answer to the choice at which a run stands."""
        prompt = run.prompt
        assert isinstance(prompt, Choice)
        if prompt.actor.id in self._sharp:
            return sharp_move(run, self.luck.rng, self.position.tactics)
        known, own = run.fight.system.all_tactics, self.position.tactics.get(prompt.actor.id)
        return tactic_of(known, prompt.actor, own)(prompt, self.luck.rng)

    def _by_tactics(self, choice: Choice) -> Move:
        return (self._tactics.get(choice.actor.id) or self._tactic_of(choice.actor))(choice, self.luck.rng)

    def _tactic_of(self, fighter: Fighter) -> Tactic:
        """The game's own, whose answer is yet to be `improved`."""
        return tactic_of(self.present.system.own_tactics, fighter, self.position.tactics.get(fighter.id))

    def in_flight(self) -> Run:
        run = Run(self._start, self.position.journal, self._states.__getitem__)
        run.fight.events = None
        return run

    def _play_out(self, fight: Fight) -> Played:
        last_round = self.position.last_round
        # A fight that is past its last round must stop at its first roll.
        fight.outcomes = self.outcomes if fight.round <= last_round else None
        plain = is_plain(fight)
        # The bound is for rounds in which nothing at all is asked.
        rule = (advance_plainly if plain else advance)(fight, last_round + 1)
        self._follow(fight, rule, plain)
        return Played(fight, fight.winner(), self.luck.attacks)

    def _follow(self, fight: Fight, rule: Rule[T], plain: bool) -> T | None:
        """The hot loop. It stops, with None, at the very prompts at which a table would.

        It does what `System.all_tactics` does around a tactic and, in a plain fight, what `advance_plainly` leaves.
        """
        fall, rng, last_round = self.luck.fall, self.luck.rng, self.position.last_round
        tactics, ground, footwork, known_close = self._tactics, fight.ground, fight.system.footwork, self._close
        resume = send = rule.send
        answer: object = None
        while True:
            try:
                prompt = resume(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            resume = send
            if fight.round > last_round:
                return None
            actor, opens_turn = prompt.actor, prompt.opens_turn
            if opens_turn:
                if not fight.goes_on and fight.winner():
                    return None
            elif isinstance(prompt, Roll):
                if not fight.goes_on and prompt.is_initiative and fight.winner():
                    return None
                answer = fall(prompt.dice, prompt.purpose, with_faces=True)
                continue
            elif actor is None and isinstance(prompt, Interlude):
                return None
            tactic = tactics.get(actor.id) or self._tactic_of(actor)
            answer = move = tactic(prompt, rng)
            if not (opens_turn and (ground or actor.sheet.has_extras) and isinstance(prompt, Action)):
                continue
            close = None
            if plain and move.verb == "attack":
                if move.twists or (close := known_close.get(move.weapon)) is None:
                    close = self._is_close(fight, move)
                # Most blows have nothing to improve, and no step to take.
                if close and move.target.zone_at == actor.zone_at and not actor.weapons_lying:
                    if move.target.id in actor.engaged_with:
                        continue
                    if footwork.run(fight, actor):
                        join_battle(actor, move.target)
                        continue
            answer = better = move if tactic is at_random else prompt.improved(move, rng)
            # A shot that was left as it is needs no step either.
            if plain and not (better is move and close is False):
                try:
                    if not (answer := self._taken(prompt, better)):
                        return None
                except Interrupted as interruption:
                    resume, answer = rule.throw, interruption

    def _is_close(self, fight: Fight, move: Move) -> bool:
        close = reach_of(fight, move) is None
        if not move.twists:
            self._close[move.weapon] = close
        return close

    def _taken(self, prompt: Action, move: Move) -> Move | None:
        """As `take_action`, which most moves can do without."""
        fight, actor = prompt.fight, prompt.actor
        if type(move) is Move and not set_upon(fight, actor, move):
            return move
        if type(move) is Go and move.verb == "run" and not actor.engaged_with:
            if arrival := stride(fight, actor, move.detail, running=True):
                self._follow(fight, arrival, plain=True)
            return Spent(move)
        return self._follow(fight, take_action(prompt, move), plain=True)
