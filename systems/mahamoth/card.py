"""A fighter's card: vitality, hero points, scores, and what it has left this round."""

from collections.abc import Iterator

from systems.mahamoth.afflictions import TRIP, suffers_from
from systems.mahamoth.blows import guard, protection
from systems.mahamoth.gear import ATTRIBUTES
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, only_defends
from systems.toolkit import UP, Card, Gauge, Tag, _, places, signed


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, weapon, term = fighter.sheet, fighter.in_hand(), fight.system.term
    gauges = [Gauge(term("vitality"), fighter.vitality_left(), sheet.vitality)]
    if (most := sheet.hero_points - fighter.points_lost) > 0:
        gauges.append(Gauge(term("hero points"), max(0, fighter.points_left()), most, pips=True))
    stats = [
        (_("Def"), str(-sum(guard(fighter).values()))),
        (_("Prot"), str(-sum(protection(fighter).values()))),
        (term(weapon.name), str(weapon.damage)),
        *((term(key), str(fighter.score(key))) for key in (weapon.ability, *ATTRIBUTES)),
        *((term(career), str(score)) for career, score in sheet.careers.items()),
    ]
    tags = list(_standing_tags(fight, fighter)) if fighter.status == UP else []
    if fighter.serious_wound:
        tags.append(Tag(_("serious wound"), alarming=True))
    return Card(term(sheet.rank), gauges, stats, tags)


def _standing_tags(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    left, term = fighter.attacks_left(), fight.system.term
    if fighter.fighting_on:
        yield Tag(_("fighting on"), public=True, alarming=True)
    for weapon in () if fight.ground else places.lying_weapons(fighter):
        yield Tag(_("dropped: {weapon}", weapon=term(weapon)), public=True, alarming=True)
    if suffers_from(fighter, TRIP):
        yield Tag(_("on the floor"), public=True, alarming=True)
    if only_defends(fight, fighter):
        yield from fight.system.surprise_tags(fight, fighter) or [Tag(_("paralysed"), public=True)]
    elif left <= 0:
        yield Tag(_("attack spent"), public=True)
    elif left > 1:
        yield Tag(_("{count} attacks kept", count=left))
    elif fighter.sheet.rank != RABBLE and not fighter.disabled_by:
        yield Tag(_("attack kept"))
    if fighter.id in fight.held:
        yield Tag(_("holding"), public=True)
    if fighter.dodging:
        yield Tag(_("dodging"), public=True)
    if fighter.attacks_owed:
        yield Tag(_("next attack spent"), public=True)
    if fighter.second_weapon:
        yield Tag(_("two weapons: {use}", use=term(fighter.second_weapon)), public=True)
    for boon in fighter.sheet.boons_with(fighter.in_hand()):
        if boon.word in fighter.traded:
            yield Tag(_("{boon}: defence traded", boon=term(boon.name)))
        elif boon.defence:
            yield Tag(_("{boon}: {bonus} defence", boon=term(boon.name), bonus=signed(boon.defence)))
    if fighter.stance:
        words = (" ".join(map(term, entry.split())) for entry in fighter.stance)
        yield Tag(_("stance: {twists}", twists=", ".join(words)))
