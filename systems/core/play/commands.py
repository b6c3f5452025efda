"""Commands that change the fight at any prompt. The table has the common ones, and a game may add its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from systems.core.errors import Illegal
from systems.core.play.prompts import Prompt, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fight import Fight
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _


@dataclass(frozen=True)
class Override:
    #: The word and what follows it: "wound NAME DEGREE". NAME and TARGET are completed with fighters.
    usage: str
    #: One sentence for the help, marked with `N_`.
    about: str
    #: Given the fight, the words after its own, and the prompt that it interrupts. It reads all of its words, and
    #: raises any refusal, before it yields. It may be a plain function.
    run: Callable[[Any, Words, Prompt], Rule[None] | None]
    #: Players may use it too. It must then read its subject with `Words.own_fighter`.
    for_players: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def require_present(fighter: Fighter) -> None:
    if not fighter.present:
        raise Illegal(_("{name} has not arrived yet.", name=fighter.known_as))


def require_standing(fighter: Fighter) -> None:
    if fighter.status != UP or fighter.hazard:
        raise Illegal(_("{name} is not in the fight.", name=fighter.known_as))


def require_rivals(first: Fighter, second: Fighter) -> None:
    if first is second:
        raise Illegal(_("A contest takes two fighters."))


def settle_test(fight: Fight[Any], check: Check, needs: int, tested: str) -> None:
    """Announce a test that must reach a total."""
    check.needs = needs
    passed = check.throw.succeeds(check.total >= needs)
    fight.tell(common.TEST_PASSED if passed else common.TEST_FAILED, check.roller, None, check, tested=tested)


def oppose(fight: Fight[Any], first: Rule[Check], second: Rule[Check]) -> Rule[None]:
    """Play each side's roll. The higher total wins, unless the GM's `hit` or `miss` says otherwise."""
    checks = (yield from first), (yield from second)
    own, other = (({True: 1, None: 0, False: -1}[check.throw.verdict], check.total) for check in checks)
    settle_contest(fight, checks[0].roller, checks[1].roller, (own > other) - (own < other))


def settle_contest(fight: Fight[Any], first: Fighter, second: Fighter, margin: int) -> None:
    """Announce a contest outside an attack, which `first` won by `margin`."""
    if margin:
        fight.tell(common.CONTEST_WON, *((first, second) if margin > 0 else (second, first)))
    else:
        fight.tell(common.CONTEST_TIED, first, second)
