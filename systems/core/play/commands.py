"""Commands that change the fight at any prompt. The table has the common ones, and a game may add its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from systems.core.dice.notation import parse_dice
from systems.core.errors import Illegal
from systems.core.play.prompts import Played_contra, Prompt, Rule, Test
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fight_state import F_contra, FightState
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _


@dataclass(frozen=True)
class Override(Generic[F_contra, Played_contra]):
    """A command that changes the fight from outside the turn."""

    #: The word and what follows it: "wound NAME DEGREE". NAME and TARGET are completed with fighters.
    usage: str
    #: One sentence for the help, marked with `N_`.
    about: str
    #: Given the fight, the words after its own, and the prompt that it interrupts. It reads all of its words, and
    #: raises any refusal, before it yields. It may be a plain function.
    run: Callable[[Played_contra, Words[F_contra], Prompt], Rule[None] | None]
    #: Players may use it too. It must then read its subject with `Words.own_fighter`.
    for_players: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def require_rivals(first: Fighter, second: Fighter) -> None:
    first.require_standing()
    second.require_standing()
    if first is second:
        raise Illegal(_("A contest takes two fighters."))


def read_plain_test(fighter: Fighter, words: Words) -> Callable[[], Test]:
    """Read `DICE [+N|-N] [against N]`."""
    dice, modifier = parse_dice(words.word()), words.modifier() or 0
    needs = words.number() if words.accept("against") or words else None
    return lambda: Test(
        fighter, "test", dice, None, fighter.with_effects({"circumstance": modifier}, "test"), needs=needs
    )


def settle_test(fight: FightState, check: Check, tested: str) -> None:
    fight.tell(common.TEST_PASSED if check.passed else common.TEST_FAILED, check.roller, None, check, tested=tested)


def oppose(fight: FightState, first: Rule[Check], second: Rule[Check]) -> Rule[None]:
    """Play each side's roll. The higher total wins, unless the GM's `hit` or `miss` says otherwise."""
    checks = (yield from first), (yield from second)
    own, other = (({True: 1, None: 0, False: -1}[check.throw.verdict], check.total) for check in checks)
    settle_contest(fight, checks[0].roller, checks[1].roller, (own > other) - (own < other))


def settle_contest(fight: FightState, first: Fighter, second: Fighter, margin: int) -> None:
    """Announce a contest outside an attack, which `first` won by `margin`."""
    if margin:
        fight.tell(common.CONTEST_WON, *((first, second) if margin > 0 else (second, first)))
    else:
        fight.tell(common.CONTEST_TIED, first, second)
