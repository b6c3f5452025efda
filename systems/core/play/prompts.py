"""The questions that a rule asks. A rule is a generator: it yields a prompt and is sent the answer."""

from collections.abc import Callable, Generator, Iterable, Mapping
from fractions import Fraction
from operator import attrgetter
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self

from typing_extensions import TypeVar

from systems.core.dice.distribution import Odds
from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Illegal
from systems.core.play.purposes import OF_AN_ACTION, Purpose
from systems.core.play.words import Words, quote
from systems.core.state.events import Check
from systems.core.state.fight_state import F_co, FightState
from systems.core.state.fighter import Fighter, Modifiers
from systems.core.wording.language import _, command_word
from systems.core.wording.text import listed

T = TypeVar("T")
#: A game's own fight. `Fight` itself cannot be named here, since it holds the game.
Played = TypeVar("Played", bound=FightState, default=Any)
Played_contra = TypeVar("Played_contra", bound=FightState, default=Any, contravariant=True)
Rule = Generator["Prompt", Any, T]
MISSED = -1
#: Two kinds of choice that the table knows in every game: how a target meets a blow, and what one will do this round.
DEFEND, DECLARE = "defend", "declare"
_NO_TWISTS: Mapping[str, str] = MappingProxyType({})


class Interrupted(Exception):
    """Thrown into a rule whose prompt no longer stands, because the GM felled or removed someone in it.

    Uncaught, it ends the turn. Catch it around one target's part to go on with the rest.
    """


class Prompt:
    __slots__ = ("actor", "other")
    kind: ClassVar[str]
    #: Answering it starts something new, so that earlier rolls can no longer be overruled.
    opens_turn: ClassVar[bool] = False
    #: Who must answer; None for a question to the GM about nobody.
    actor: Any
    #: The other fighter involved, if any. If the status of either changes, the rule is interrupted.
    other: Any

    def stands(self) -> bool:
        """Whether the question still makes sense after an override."""
        return True

    @property
    def saved_as(self) -> str:
        """The word by which a save knows it: a roll's purpose, or a choice's kind."""
        return self.kind

    @property
    def is_declaration(self) -> bool:
        return self.kind == DECLARE

    @property
    def is_defence(self) -> bool:
        """The target's choice of how to meet a blow, or its roll."""
        return self.kind == DEFEND

    @property
    def part_of_action(self) -> bool:
        """An action asks for it itself, unlike a burn or a death save that follows."""
        return self.is_defence


class Roll(Prompt):
    """Answered with a `Throw`."""

    __slots__ = ("dice", "purpose")
    kind = "roll"

    def __init__(self, actor: Fighter | None, purpose: str, dice: Dice, other: Fighter | None = None) -> None:
        self.actor = actor
        self.purpose = purpose
        self.dice = dice
        self.other = other

    @property
    def is_initiative(self) -> bool:
        return self.purpose == Purpose.INITIATIVE

    @property
    def saved_as(self) -> str:
        return self.purpose

    @property
    def is_defence(self) -> bool:
        return self.purpose == Purpose.DEFENCE

    @property
    def part_of_action(self) -> bool:
        return self.purpose in OF_AN_ACTION

    @property
    def called(self) -> str:
        """What it is for, already translated, where that says more than its purpose."""
        return ""

    def added(self) -> Modifiers | None:
        """What the roller adds to the dice. None for a blow's rolls, which say so only if they are a `Test`."""
        of_a_blow = self.purpose in (Purpose.ATTACK, Purpose.DEFENCE) or (self.purpose == Purpose.DAMAGE and self.other)
        return None if of_a_blow else {}


class Test(Roll):
    """A roll that says its modifiers, and what it needs, before the dice fall. See `Check` for their meaning."""

    __slots__ = ("afresh", "needs", "own", "secret_need", "theirs", "then", "under")
    __test__ = False
    #: Its step looks only at how far the total is from what it needs, as in a contest. The odds are then far quicker.
    by_margin: ClassVar[bool] = False

    def __init__(
        self,
        actor: Fighter,
        purpose: str,
        dice: Dice,
        other: Fighter | None,
        own: Modifiers,
        then: Callable[[Check], object] = attrgetter("passed"),
        theirs: Modifiers | None = None,
        needs: int | None = None,
        secret_need: bool = False,
        under: bool = False,
    ) -> None:
        self.actor, self.purpose, self.dice, self.other = actor, purpose, dice, other
        self.own, self.theirs = own, theirs
        self.needs, self.secret_need, self.under = needs, secret_need, under
        #: The step from the result to what follows. By default it only says whether the test is passed.
        self.then = then
        #: What declared it, since the GM may change its modifiers while it is awaited.
        self.afresh: Callable[[], Self] | None = None

    def now(self) -> Self:
        return self.afresh() if self.afresh else self

    def added(self) -> Modifiers:
        return {} if self.under else self.now().own

    def check(self, throw: Throw) -> Check:
        return Check(self.actor, throw, self.own, self.theirs, self.needs, self.secret_need, self.under)

    def chance(self) -> Fraction:
        """That its step says yes."""
        passing = sum(ways for throw, ways in self.dice.outcomes if self.then(self.check(throw)))
        return Fraction(passing, self.dice.distribution.total)

    def asked_again(self) -> bool:
        """After an interruption: whether to declare it anew, rather than give up."""
        return False


def roll_test(declare: Callable[[], Test]) -> Rule[Check]:
    """Ask for a test's dice, and read them with the modifiers that hold when they arrive."""
    test = declare()
    test.afresh = declare
    throw = yield test
    return declare().check(throw)


def relay(rule: Rule[None], ask: Callable[[Prompt], Rule[object] | None]) -> Rule[None]:
    """Play a rule. For each of its prompts, `ask` may give a rule that finds the answer in its place."""
    answer: object = None
    while True:
        try:
            prompt = rule.throw(answer) if type(answer) is Interrupted else rule.send(answer)
        except StopIteration:
            return
        try:
            instead = ask(prompt)
            answer = (yield prompt) if instead is None else (yield from instead)
        except Interrupted as interruption:
            answer = interruption


class Move:
    """The answer to a choice: `verb [target] [detail]`, or for an attack, its weapon, modifier and twists too."""

    __slots__ = ("also", "detail", "modifier", "settled", "target", "twists", "verb", "weapon")
    #: It is the GM's to say when it applies, so neither tactics nor advice pick it among the options.
    is_a_ruling: ClassVar[bool] = False

    def __init__(
        self,
        verb: str,
        target: Any = None,
        weapon: Any = None,
        twists: Mapping[str, str] = _NO_TWISTS,
        modifier: int = 0,
        also: tuple[Any, ...] = (),
        detail: str = "",
    ) -> None:
        self.verb = verb
        self.target = target
        self.weapon = weapon
        #: Rare options, such as {"feint": "20"}. One that is only on or off has the value "".
        self.twists = twists
        self.modifier = modifier
        #: Further targets of the same attack.
        self.also = also
        self.detail = detail
        #: For an attack that the table has settled without dice: the damage after armour, or MISSED.
        self.settled: int | None = None

    @property
    def is_attack(self) -> bool:
        return self.verb == "attack"

    def command(self, id_of: Callable[[Fighter], str] = lambda fighter: fighter.id, *, weapon: bool = True) -> str:
        words = [self.verb]
        if self.target:
            words.append(",".join(quote(id_of(target)) for target in (self.target, *self.also)))
        if self.detail:
            words.append(quote(self.detail))
        if self.weapon and weapon:
            words += ["with", quote(self.weapon.name)]
        if self.modifier:
            words.append(f"{self.modifier:+}")
        words += [f"{twist} {quote(value)}" if value else twist for twist, value in self.twists.items()]
        if self.settled is not None:
            words.append("misses" if self.settled == MISSED else f"hits {self.settled}")
        return " ".join(words)


class Option(NamedTuple):
    move: Move
    #: Already translated. `{target}` stands for the move's target, whom each viewer knows by their own name for it.
    label: str
    #: A lower-case letter for the screen. Options that differ only in target share theirs.
    key: str = ""


class Choice(Prompt, Generic[F_co, Played]):
    """Answered with a `Move`. Options and odds are worked out only if somebody looks."""

    __slots__ = ("fight",)
    actor: F_co
    #: Play does not wait: the default is taken, and the other options stay open as keys on the result.
    offer: ClassVar[bool] = False

    def __init__(self, fight: Played, actor: F_co, other: F_co | None = None) -> None:
        self.fight = fight
        self.actor = actor
        self.other = other

    def question(self) -> str:
        """Already translated; `{actor}` and `{other}` stand for the fighters."""
        raise NotImplementedError

    def options(self) -> Iterable[Option]:
        raise NotImplementedError

    def default(self) -> Move:
        return next(iter(self.options())).move

    def odds(self, move: Move) -> Odds | None:
        return None

    def outlook(self, move: Move) -> Odds | None:
        """What is shown: the game's `odds`, or the core's for a move that is the core's."""
        return self.odds(move)

    def at_random(self, rng: Random) -> Move:
        moves = [option.move for option in self.options() if not option.move.is_a_ruling]
        return rng.choice([move for move in moves if not (move.target and move.target.hidden)])

    def improved(self, move: Move, rng: Random) -> Move:
        """A tactic's move, or a better one among those that the core gives every game."""
        return move

    def verbs(self) -> set[str]:
        return {option.move.verb for option in self.options()}

    def why_not(self, verb: str) -> str | None:
        """The reason that one of the game's verbs is not on offer, already translated."""
        return None

    def read(self, words: Words) -> Move:
        """The option that a line asks for."""
        verb = words.choice(sorted(self.verbs()))
        moves = [option.move for option in self.options() if option.move.verb == verb]
        if moves[0].target and (words or len(moves) > 1):
            target = words.fighter()
            moves = [move for move in moves if move.target is target] or self._refuse_target(verb, target, moves, words)
        if details := [move.detail for move in moves if move.detail]:
            detail = words.choice(details) if words or len(details) == len(moves) > 1 else moves[0].detail
            moves = [move for move in moves if move.detail == detail]
        words.end()
        return moves[0]

    def _refuse_target(self, verb: str, target: Fighter, moves: list[Move], words: Words) -> list[Move]:
        possible = {move.target.id for move in moves}
        names = listed(words.spoken(key for key, fighter in words.names.items() if fighter.id in possible))
        typed = command_word(verb, words.context)
        raise Illegal(
            _("“{verb}” cannot aim at {name} now. Choose from: {names}.", verb=typed, name=target.known_as, names=names)
        )


#: Answers a fighter's choices, in `auto` and in simulation.
Tactic = Callable[[Any, Random], Move]


def by_default(prompt: Choice, rng: Random) -> Move:
    return prompt.default()


def at_random(prompt: Choice, rng: Random) -> Move:
    return prompt.at_random(rng)
