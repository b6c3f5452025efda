"""How the engine sees this game."""

from collections.abc import Iterator, Mapping
from typing import Any

from systems.core.cards import Card, Gauge, Tag
from systems.core.dice import Dice
from systems.core.fighter import UP, Modifiers
from systems.core.language import _
from systems.core.notation import parse_dice
from systems.core.prompts import Rule
from systems.core.system import System, condition_of
from systems.core.text import signed
from systems.mahamoth import health
from systems.mahamoth.blows import guard, protection
from systems.mahamoth.commands import COMMANDS
from systems.mahamoth.gear import ATTRIBUTES
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, Sheet, only_defends
from systems.mahamoth.tactics import TACTICS
from systems.mahamoth.turn import PHASES, roll_paralysis


class Mahamoth(System[Fighter]):
    name = "mahamoth"
    title = "Mahamoth"
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = ("take", "parry")
    effect_keys = (*ATTRIBUTES, "parry", "actions")
    lasting = ("damage", "points_spent", "points_lost", "serious_wound", "stance")

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return parse_dice(fight.rules.initiative)

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        modifiers = {"agility": fighter.score("agility")}
        for piece in fighter.sheet.armour:
            if piece.initiative:
                modifiers[piece.name] = piece.initiative
        return modifiers

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[int, ...]:
        return (fighter.initiative, *fighter.sheet.tie_break)

    def enter(self, fight: Fight, fighter: Fighter) -> Rule[None] | None:
        return roll_paralysis(fight, fighter) if fighter.sheet.flaws else None

    def life(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.sheet.vitality

    def condition(self, fighter: Fighter) -> int:
        return condition_of(fighter.damage, fighter.sheet.vitality)

    def reassess(self, fight: Fight, fighter: Fighter) -> Rule[None]:
        return health.reassess(fight, fighter)

    def damage(self, fight: Fight, fighter: Fighter, amount: int) -> Rule[None] | None:
        return health.wound(fight, fighter, amount)

    def revive(self, fight: Fight, fighter: Fighter) -> None:
        fighter.fighting_on = False
        super().revive(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        health.recover(fight.rules, fighter)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "hero_points":
            fighter.points_spent = fighter.points_lost = 0
        elif key == "weapons":
            fighter.second_weapon = ""

    def ready_effects(self, rules: Any) -> Mapping[str, Mapping[str, int]]:
        powers: Mapping[str, Mapping[str, int]] = rules.powers
        return powers

    def figures(self, fighter: Fighter) -> dict[str, Any]:
        return {
            "damage": fighter.damage,
            "vitality": fighter.vitality_left(),
            "hero_points": max(0, fighter.points_left()),
        }

    def card(self, fight: Fight, fighter: Fighter) -> Card:
        sheet, weapon = fighter.sheet, fighter.in_hand()
        gauges = [Gauge(self.term("vitality"), fighter.vitality_left(), sheet.vitality)]
        if (most := sheet.hero_points - fighter.points_lost) > 0:
            gauges.append(Gauge(self.term("hero points"), max(0, fighter.points_left()), most, pips=True))
        stats = [
            (_("Def"), str(-guard(fight.rules, fighter).total)),
            (_("Prot"), str(-protection(fighter).total)),
            (self.term(weapon.name), str(weapon.damage)),
            *((self.term(key), str(fighter.score(key))) for key in (weapon.ability, *ATTRIBUTES)),
            *((self.term(career), str(score)) for career, score in sheet.careers.items()),
        ]
        tags = list(self._standing_tags(fight, fighter)) if fighter.status == UP else []
        if fighter.serious_wound:
            tags.append(Tag(_("serious wound"), alarming=True))
        return Card(self.term(sheet.rank), gauges, stats, tags)

    def _standing_tags(self, fight: Fight, fighter: Fighter) -> Iterator[Tag]:
        left = fighter.attacks_left()
        if fighter.fighting_on:
            yield Tag(_("fighting on"), public=True, alarming=True)
        if only_defends(fight, fighter):
            yield Tag(_("surprised") if fight.surprised(fighter) else _("paralysed"), public=True)
        elif left <= 0:
            yield Tag(_("attack spent"), public=True)
        elif left > 1:
            yield Tag(_("{count} attacks kept", count=left))
        elif fighter.sheet.rank != RABBLE:
            yield Tag(_("attack kept"))
        if fighter.id in fight.held:
            yield Tag(_("holding"), public=True)
        if fighter.dodging:
            yield Tag(_("dodging"), public=True)
        if fighter.attacks_owed:
            yield Tag(_("next attack spent"), public=True)
        if fighter.second_weapon:
            yield Tag(_("two weapons: {use}", use=self.term(fighter.second_weapon)), public=True)
        for boon in fighter.sheet.boons_with(fighter.in_hand()):
            if boon.word in fighter.traded:
                yield Tag(_("{boon}: defence traded", boon=self.term(boon.name)))
            elif boon.defence:
                yield Tag(_("{boon}: {bonus} defence", boon=self.term(boon.name), bonus=signed(boon.defence)))
        if fighter.stance:
            words = (" ".join(map(self.term, entry.split())) for entry in fighter.stance)
            yield Tag(_("stance: {twists}", twists=", ".join(words)))
