"""What a game must say about itself. Everything has a default but its name, phases, initiative dice and card."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

from systems.core.dice.throws import Dice, Group
from systems.core.play.commands import Override
from systems.core.play.machine import Phase
from systems.core.play.prompts import Rule
from systems.core.play.tactics import Tactic, at_random, by_default
from systems.core.sheets.rulebook import Rulebook
from systems.core.sheets.sheet import Scene, Sheet
from systems.core.state import common_events as common
from systems.core.state.cards import Card, Tag
from systems.core.state.fight import F, Fight
from systems.core.state.fighter import DOWN, UP, Fighter, Modifiers
from systems.core.wording.language import _, add_catalogs, term

UNHURT, HURT, BADLY_HURT, NEAR_COLLAPSE = range(4)


class System(Generic[F]):
    """Its `rules.toml` and `locale/` sit beside the module that subclasses this."""

    name: ClassVar[str]
    title: ClassVar[str]
    #: The first opens the round, and usually with `roll_initiative`.
    phases: ClassVar[tuple[Phase, ...]]
    sheet: ClassVar[type[Sheet]] = Sheet
    scene: ClassVar[type[Scene]] = Scene
    fighter: ClassVar[type[Fighter]] = Fighter
    #: Its own tactics. `default`, `aggressive`, `cautious`, `random` and `sharp` exist in any case.
    tactics: ClassVar[Mapping[str, Tactic]] = {}
    commands: ClassVar[tuple[Override, ...]] = ()
    #: Answers that a player may give ahead of their prompt, or once and for all.
    standing_answers: ClassVar[tuple[str, ...]] = ()
    #: What effects can modify beyond the common keys.
    effect_keys: ClassVar[tuple[str, ...]] = ()
    #: Its own dice notation: the letters after the count, and the group that they make.
    notations: ClassVar[Mapping[str, Callable[[int], Group]]] = {}
    #: The fighter's fields that go with a survivor into the next fight, after `recover`.
    lasting: ClassVar[tuple[str, ...]] = ("damage",)

    def __init__(self) -> None:
        self.folder = Path(inspect.getfile(type(self))).parent
        add_catalogs(self.folder / "locale")

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.folder / "rules.toml")

    @cached_property
    def all_tactics(self) -> dict[str, Tactic]:
        return {
            "default": by_default,
            "aggressive": by_default,
            "cautious": by_default,
            "random": at_random,
            # Whoever runs the fight looks ahead for it, and starts from this answer.
            "sharp": self.tactics.get("default", by_default),
            **self.tactics,
        }

    def term(self, word: str) -> str:
        return term(word, self.name)

    # Initiative

    def initiative_dice(self, fight: Fight[F], fighter: F) -> Dice:
        raise NotImplementedError

    def initiative_modifiers(self, fight: Fight[F], fighter: F) -> Modifiers:
        return {}

    def rerolls_initiative(self, fight: Fight[F]) -> bool:
        return False

    def rank(self, fight: Fight[F], fighter: F) -> tuple[int, ...]:
        """The highest acts first. File order breaks what this leaves tied."""
        return (fighter.initiative,)

    def enter(self, fight: Fight[F], fighter: F) -> Rule[None] | None:
        """What happens once as a fighter joins, before its initiative."""
        return None

    # Health

    def life(self, fight: Fight[F], fighter: F) -> int | None:
        """The damage that puts a fighter down; None if damage is only counted."""
        return None

    def condition(self, fighter: F) -> int:
        """How it looks to a foe, from UNHURT to NEAR_COLLAPSE."""
        return HURT if fighter.damage else UNHURT

    def reassess(self, fight: Fight[F], fighter: F) -> Rule[None] | None:
        """Make the status fit the damage, after the GM changed that or the sheet."""
        life = self.life(fight, fighter)
        if life is not None and fighter.status in (UP, DOWN):
            fight.set_status(fighter, DOWN if fighter.damage >= life else UP)
        return None

    def damage(self, fight: Fight[F], fighter: F, amount: int) -> Rule[None] | None:
        """The GM's `damage`, which is after armour. It never brings anyone back to their feet."""
        fight.hurt(fighter, amount)
        life = self.life(fight, fighter)
        return (
            self.reassess(fight, fighter)
            if fighter.status == UP or (life is not None and fighter.damage >= life)
            else None
        )

    def heal(self, fight: Fight[F], fighter: F, amount: int) -> Rule[None] | None:
        amount = min(amount, fighter.damage)
        fighter.damage -= amount
        fight.tell(common.HEALED, fighter, amount=amount)
        return self.reassess(fight, fighter)

    def revive(self, fight: Fight[F], fighter: F) -> None:
        """Put the fallen or fled back on their feet, with the least health that it takes."""
        life = self.life(fight, fighter)
        if life is not None:
            fighter.damage = max(0, min(fighter.damage, life - 1))
        fight.set_status(fighter, UP)

    def in_fight(self, fight: Fight[F], fighter: F) -> bool:
        """Whether one who is not standing still keeps their side in the fight."""
        return False

    def recover(self, fight: Fight[F], fighter: F) -> None:
        """The game's own recovery between two fights."""

    def sheet_changed(self, fighter: F, key: str) -> None:
        """The GM set a value. Where it is a stock of points, this is the place to forget those spent."""

    # What is shown

    def card(self, fight: Fight[F], fighter: F) -> Card:
        raise NotImplementedError

    def figures(self, fighter: F) -> dict[str, Any]:
        """The fighter's numbers in `--json`. These names are fixed once released."""
        return {"damage": fighter.damage}

    def ready_effects(self, rules: Any) -> Mapping[str, Mapping[str, int]]:
        """Effects whose label alone brings their modifiers."""
        return {}


def condition_of(damage: int, life: int) -> int:
    """The usual scale: hurt up to half of `life`, badly hurt up to three quarters."""
    return (
        UNHURT if damage <= 0 else HURT if 2 * damage < life else BADLY_HURT if 4 * damage < 3 * life else NEAR_COLLAPSE
    )


def surprise_tags(fight: Fight[Any], fighter: Fighter) -> list[Tag]:
    return [Tag(_("surprised"), public=True)] if fighter.status == UP and fight.surprised(fighter) else []
