"""What a card shows: wounds first, then whatever hinders, then the scores."""

from collections.abc import Iterator

from systems.subabysse.rolls import protection
from systems.subabysse.sheet import DEGREES, Fight, Fighter, is_underwater
from systems.subabysse.wounds import SERIOUS, SEVERITY, wounds_of
from systems.toolkit import DEAD, Card, Gauge, Tag, _, signed


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, term = fighter.sheet, fight.system.term
    worst = SEVERITY[fighter.wounds[0]] if fighter.wounds else 0
    # One mark for each degree between the worst wound and death.
    gauge = Gauge(term("state"), 0 if fighter.status == DEAD else len(DEGREES) - worst, len(DEGREES), pips=True)
    arms = [(term(weapon.name), f"{sheet.full[weapon.aptitude]}% {weapon.damage}") for weapon in fighter.in_hand()]
    stats = [*arms[:1], (fight.system.term("dodge").capitalize(), f"{sheet.full['dodge']}%")]
    if protection(fighter):
        stats.append((_("Prot"), str(protection(fighter))))
    if sheet.aptitudes.get("aquatic_combat") and is_underwater(fight, fighter):
        stats.append((term("aquatic_combat"), f"{sheet.full['aquatic_combat']}%"))
    stats += [*arms[1:], (term("resistance"), f"{sheet.full['resistance']}%")]
    tags = [] if fighter.status == DEAD else [*_wound_tags(fight, fighter), *_state_tags(fight, fighter)]
    return Card(gauges=[gauge], stats=stats, tags=tags)


def _wound_tags(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    seen = [(wound.degree, bool(wound.treated_as)) for wound in wounds_of(fighter)]
    for degree, treated in dict.fromkeys(seen):
        name = fight.system.term(degree)
        text = _("{degree} wound, treated", degree=name) if treated else _("{degree} wound", degree=name)
        count = seen.count((degree, treated))
        yield Tag(f"{text} ×{count}" if count > 1 else text, alarming=SEVERITY[degree] >= SEVERITY[SERIOUS])
    if fighter.penalty:
        yield Tag(f"{signed(fighter.penalty)}%")


def _state_tags(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    if fighter.stunned:
        yield Tag(_("stunned ({turns})", turns=fighter.stunned), public=True, alarming=True)
    if fighter.unconscious_until:
        yield Tag(_("unconscious until round {round} ends", round=fighter.unconscious_until))
    if fighter.hours_to_live:
        yield Tag(_("coma: {hours} h to live", hours=fighter.hours_to_live), alarming=True)
    elif fighter.coma:
        yield Tag(_("coma"), alarming=True)
    if fighter.pierced:
        yield Tag(_("suit pierced"), public=True, alarming=True)
    if fighter.off_balance_in >= fight.round:
        yield Tag(_("off balance"), public=True)
    if fighter.getting_up_in >= fight.round:
        yield Tag(_("on the ground"), public=True)
    for name in fighter.dropped:
        yield Tag(_("{weapon} dropped", weapon=fight.system.term(name)), public=True)
    yield from fight.system.surprise_tags(fight, fighter)
