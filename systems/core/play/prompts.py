"""The questions that a rule asks. A rule is a generator: it yields a prompt and is sent the answer."""

from collections.abc import Callable, Generator, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from systems.core.dice.distribution import Odds
from systems.core.dice.throws import Dice
from systems.core.errors import Illegal
from systems.core.play.words import Words, quote
from systems.core.state.fight import F, Fight
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.text import listed

T = TypeVar("T")
Rule = Generator["Prompt", Any, T]
_NO_TWISTS: Mapping[str, str] = MappingProxyType({})


class Interrupted(Exception):
    """Thrown into a rule whose prompt no longer stands, because the GM felled or removed someone in it.

    Uncaught, it ends the turn. Catch it around one target's part to go on with the rest.
    """


class Prompt:
    __slots__ = ("actor", "other")
    kind: ClassVar[str]
    #: Who must answer; None for a question to the GM about nobody.
    actor: Any
    #: The other fighter involved, if any. If the status of either changes, the rule is interrupted.
    other: Any

    def stands(self) -> bool:
        """Whether the question still makes sense after an override."""
        return True


class Roll(Prompt):
    """Answered with a `Throw`."""

    __slots__ = ("dice", "purpose")
    kind = "roll"

    def __init__(self, actor: Fighter | None, purpose: str, dice: Dice, other: Fighter | None = None) -> None:
        self.actor = actor
        self.purpose = purpose
        self.dice = dice
        self.other = other


class Move:
    """The answer to a choice: `verb [target] [detail]`, or for an attack, its weapon, modifier and twists too."""

    __slots__ = ("also", "detail", "modifier", "target", "twists", "verb", "weapon")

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
        return " ".join(words)


class Option(NamedTuple):
    move: Move
    #: Already translated. `{target}` stands for the move's target, whom each viewer knows by their own name for it.
    label: str
    #: A lower-case letter for the screen. Options that differ only in target share theirs.
    key: str = ""


class Choice(Prompt, Generic[F]):
    """Answered with a `Move`. Options and odds are worked out only if somebody looks."""

    __slots__ = ("fight",)
    actor: F
    #: Answering it starts something new, so that earlier rolls can no longer be overruled.
    opens_turn: ClassVar[bool] = False
    #: Play does not wait: the default is taken, and the other options stay open as keys on the result.
    offer: ClassVar[bool] = False

    def __init__(self, fight: Fight[F], actor: F, other: F | None = None) -> None:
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
        names = listed(key for key, fighter in words.names.items() if fighter.id in possible)
        raise Illegal(
            _("“{verb}” cannot aim at {name} now. Choose from: {names}.", verb=verb, name=target.known_as, names=names)
        )
