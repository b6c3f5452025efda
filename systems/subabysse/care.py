"""Care after the fight, and the hours that heal or kill."""

from systems.subabysse import wording
from systems.subabysse.rolls import D100, FAILURE, grade, hindered, roll_under, score
from systems.subabysse.rules import Rules
from systems.subabysse.sheet import Fight, Fighter
from systems.subabysse.wounds import CRITICAL, LIGHT, MORTAL, NORMAL, SERIOUS, Wound, come_to, set_wounds, wounds_of
from systems.toolkit import DEAD, Check, Dice, Illegal, Roll, Rule, _, parse_dice


class _CareRoll(Roll):
    """It lapses if the patient's wounds change meanwhile."""

    __slots__ = ("_patient", "_wounds")

    def __init__(self, roller: Fighter, purpose: str, dice: Dice, patient: Fighter) -> None:
        super().__init__(roller, purpose, dice, None if patient is roller else patient)
        self._patient, self._wounds = patient, wounds_of(patient)

    def stands(self) -> bool:
        return wounds_of(self._patient) == self._wounds


def _awaits_care(rules: Rules, wound: Wound) -> bool:
    if wound.degree in (NORMAL, SERIOUS):
        return not wound.heals_in and wound.age <= rules.care[wound.degree]["within"]
    return wound.degree == CRITICAL


def wound_to_treat(rules: Rules, patient: Fighter) -> Wound:
    """The worst one that can still be treated."""
    waiting = [wound for wound in wounds_of(patient) if _awaits_care(rules, wound)]
    if patient.status == DEAD or not waiting:
        raise Illegal(
            _(
                "{name} has nothing to treat: a wound must be at least normal, recent, and not yet seen to.",
                name=patient.known_as,
            )
        )
    return waiting[0]


def _replace(fight: Fight, patient: Fighter, old: Wound, new: Wound) -> None:
    wounds = wounds_of(patient)
    wounds[wounds.index(old)] = new
    set_wounds(fight.rules, patient, wounds)


def _start_healing(fight: Fight, patient: Fighter, wound: Wound, treated: bool) -> Rule[None]:
    care = fight.rules.care[wound.degree]
    dice = parse_dice(care["treated"] if treated else care["untreated"])
    check = Check(patient, (yield _CareRoll(patient, "healing", dice, patient)), {})
    hours = max(1, check.total)
    _replace(fight, patient, wound, wound._replace(treated_as=wound.degree if treated else "", heals_in=hours))
    fight.tell(wording.HEALS_IN, patient, None, check, degree=wound.degree, hours=hours)


def treat(fight: Fight, medic: Fighter, patient: Fighter, wound: Wound, modifier: int) -> Rule[None]:
    rules = fight.rules
    throw = yield _CareRoll(medic, "test", D100, patient)
    difficulty = rules.critical_care if wound.degree == CRITICAL else rules.care[wound.degree]["modifier"]
    modifiers = hindered(fight, medic, {"wound": difficulty, "circumstance": modifier})
    check = roll_under(medic, throw, score(fight, medic, "medicine", "test", modifiers))
    treated = grade(rules, check) > FAILURE
    fight.tell(wording.TREATS if treated else wording.FAILS_TO_TREAT, medic, patient, check)
    if wound.degree != CRITICAL:
        yield from _start_healing(fight, patient, wound, treated)
    elif treated:
        eased = Wound(SERIOUS, treated_as=SERIOUS)
        _replace(fight, patient, wound, eased)
        if CRITICAL not in patient.wounds:
            come_to(fight, patient)
        yield from _start_healing(fight, patient, eased, treated)


def pull_through(fight: Fight, fighter: Fighter) -> None:
    """Leave a coma untreated: with a serious wound in place of anything worse."""
    wounds = [Wound(SERIOUS) if wound.degree in (CRITICAL, MORTAL) else wound for wound in wounds_of(fighter)]
    set_wounds(fight.rules, fighter, wounds)
    come_to(fight, fighter)


def shake_off(fighter: Fighter) -> None:
    """End all that is counted in rounds."""
    fighter.stunned = fighter.unconscious_until = fighter.off_balance_in = fighter.getting_up_in = 0
    fighter.dropped = fighter.weapons_lying = ()


def rest(fight: Fight, fighter: Fighter, hours: int) -> Rule[None]:
    rules = fight.rules
    if 0 < fighter.hours_to_live <= hours:
        fighter.hours_to_live = 0
        fight.set_status(fighter, DEAD)
        return
    shake_off(fighter)
    if fighter.hours_to_live:
        fighter.hours_to_live -= hours
    elif CRITICAL not in fighter.wounds:
        come_to(fight, fighter)
    elif (left := rules.critical_hours - _youngest_critical(fighter)) <= hours:
        # The serious wound that remains only starts to age on waking.
        yield from _age(fight, fighter, max(0, left))
        pull_through(fight, fighter)
        hours -= max(0, left)
    yield from _age(fight, fighter, hours)


def _youngest_critical(fighter: Fighter) -> int:
    return min(wound.age for wound in wounds_of(fighter) if wound.degree == CRITICAL)


def _age(fight: Fight, fighter: Fighter, hours: int) -> Rule[None]:
    rules = fight.rules
    for wound in wounds_of(fighter):
        too_late = wound.degree in rules.care and not _awaits_care(rules, wound._replace(age=wound.age + hours))
        if too_late and not wound.heals_in:
            yield from _start_healing(fight, fighter, wound, treated=False)
        elif wound.degree in rules.care and not wound.heals_in:
            left = rules.care[wound.degree]["within"] - wound.age - hours
            fight.tell(wording.AWAITS_CARE, fighter, degree=wound.degree, hours=left)
    remaining = []
    for wound in wounds_of(fighter):
        later = _after(rules, wound, hours)
        if later is None:
            fight.tell(wording.WOUND_HEALED, fighter, degree=wound.degree)
            continue
        remaining.append(later)
        if later.degree != wound.degree:
            fight.tell(wording.WOUND_EASES, fighter, degree=later.degree)
    set_wounds(rules, fighter, remaining)


def _after(rules: Rules, wound: Wound, hours: int) -> Wound | None:
    """A wound some hours later, or None once it has healed. Left to itself, it has been mending since it was taken."""
    age = wound.age + hours
    mended = wound.mended + hours if wound.treated_as else age
    needs = wound.heals_in or (rules.light_wound_hours if wound.degree == LIGHT else 0)
    if 0 < needs <= mended:
        return None
    degree = wound.degree
    for milder, percent in rules.easing.get(wound.treated_as, {}).items():
        if needs and 100 * mended >= percent * needs:
            degree = milder
    return wound._replace(degree=degree, age=age, mended=mended)
