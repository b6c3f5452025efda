"""What happened, as data. It is worded last, for each viewer and language."""

from collections.abc import Iterable
from dataclasses import dataclass
from types import ModuleType
from typing import Literal, NamedTuple

from systems.core.dice.throws import Throw
from systems.core.state.fighter import Fighter, Modifiers

Tone = Literal["plain", "heading", "hit", "miss", "harm", "fall", "relief", "gm", "warning"]


@dataclass(frozen=True)
class EventType:
    """One thing that can happen. Its `code` goes into saves, so it never changes and is never dropped.

    `text` may use `{actor}`, `{target}` and the event's details. A detail that is a string is worded as one of the
    game's terms, except `label`, `text` and `id`, which are a user's own.
    """

    code: str
    text: str
    tone: Tone = "plain"
    #: If `text` gives numbers away: what to tell those who may not know the numbers of `about`; "" for nothing.
    veiled: str | None = None
    about: Literal["actor", "target"] = "actor"
    gm_only: bool = False
    #: In place of `text`, for an event that has all the details that this names.
    fuller: str = ""
    #: Its `label` and `text` are a bestiary's words, and are translated. A `text` by itself lists the game's terms.
    quotes_a_sheet: bool = False

    def __post_init__(self) -> None:
        DECLARED_ANYWHERE[self.code] = self


#: By code, for those that `event_types_in` cannot find: a game may make one in a function, or in another package.
DECLARED_ANYWHERE: dict[str, EventType] = {}


def event_types_in(modules: Iterable[ModuleType]) -> dict[str, EventType]:
    """By code, those that these modules declare: by name, in a table, or on a class of their own."""
    found: dict[str, EventType] = {}

    def search(value: object, module: str, depth: int) -> None:
        if isinstance(value, EventType):
            found[value.code] = value
        elif depth and isinstance(value, dict | tuple | list):
            for item in value.values() if isinstance(value, dict) else value:
                search(item, module, depth - 1)
        elif depth and isinstance(value, type) and value.__module__ == module:
            search(list(vars(value).values()), module, depth)

    for module in modules:
        search([value for name, value in vars(module).items() if not name.startswith("__")], module.__name__, 4)
    return found


class Check:
    """A roll with its named modifiers. `own` are the roller's; `theirs` belong to the event's other fighter."""

    __slots__ = ("needs", "own", "roller", "secret_need", "theirs", "throw", "total", "under")

    def __init__(
        self,
        roller: Fighter,
        throw: Throw,
        own: Modifiers,
        theirs: Modifiers | None = None,
        needs: int | None = None,
        secret_need: bool = False,
        under: bool = False,
    ) -> None:
        self.roller = roller
        self.throw = throw
        self.own = own
        self.theirs = theirs
        #: The least total that succeeds.
        self.needs = needs
        #: `needs` is one of the other fighter's numbers.
        self.secret_need = secret_need
        #: Roll-under: the modifiers add up to `total`, and the dice must not exceed it.
        self.under = under
        # For so few modifiers, loops are twice as quick as `sum`.
        total = 0 if under else throw.total
        for name in own:
            total += own[name]
        if theirs:
            for name in theirs:
                total += theirs[name]
        self.total = total

    @property
    def short_by(self) -> int:
        """How far the total is below what it needs."""
        return (self.needs or 0) - self.total

    @property
    def passed(self) -> bool:
        """It reached what it needs without a fumble, unless the GM ruled otherwise."""
        throw = self.throw
        if throw.verdict is not None:
            return throw.verdict
        return not throw.fumbled and (throw.total <= self.total if self.under else self.total >= (self.needs or 0))


class Party(NamedTuple):
    """A fighter as it stood when an event happened, which fixes the event's audience for good."""

    id: str
    name: str
    side: str
    player: str
    alias: str
    hidden: bool

    @classmethod
    def of(cls, fighter: Fighter) -> "Party":
        unseen = fighter.hidden or not fighter.present
        return cls(fighter.id, fighter.name, fighter.side, fighter.player, fighter.alias, unseen)


class Rolled(NamedTuple):
    """A `Check`, as it is kept."""

    roller: str
    dice: str
    faces: tuple[int, ...]
    value: int
    fumbled: bool
    flat: int
    own: Modifiers
    theirs: Modifiers | None
    total: int
    needs: int | None
    secret_need: bool
    under: bool

    @classmethod
    def of(cls, check: Check) -> "Rolled":
        throw = check.throw
        theirs = None if check.theirs is None else that_count(check.theirs)
        return cls(
            check.roller.id,
            str(throw.dice),
            tuple(throw.faces),
            throw.value,
            throw.fumbled,
            throw.dice.flat,
            that_count(check.own),
            theirs,
            check.total,
            check.needs,
            check.secret_need,
            check.under,
        )


class Event(NamedTuple):
    code: str
    actor: Party | None
    target: Party | None
    roll: Rolled | None
    details: dict[str, int | str]
    #: Its type's, for a reader who has looked that up. It is no part of what happened.
    tone: Tone = "plain"


def that_count(modifiers: Modifiers) -> Modifiers:
    return {name: amount for name, amount in modifiers.items() if amount}
