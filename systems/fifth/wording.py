"""This game's own events."""

from typing import NamedTuple

from systems.toolkit import N_, EventType

HIT_POINTS = EventType("5e.hit_points", N_("{actor} has {total} hit points"), "miss", veiled="")
#: Advantage, then disadvantage: for a reason of the attacker's own, or a state of the target.
EDGES = (
    (
        EventType("5e.advantage", N_("{actor} has advantage: {reason}"), "miss", veiled=""),
        EventType("5e.advantage_over", N_("{actor} has advantage: {target} is {reason}"), "miss", veiled=""),
    ),
    (
        EventType("5e.disadvantage", N_("{actor} has disadvantage: {reason}"), "miss", veiled=""),
        EventType("5e.disadvantage_over", N_("{actor} has disadvantage: {target} is {reason}"), "miss", veiled=""),
    ),
)
CRITICAL = EventType("5e.critical", N_("A critical hit on {target}!"), "hit")
SNEAK_ATTACK = EventType("5e.sneak_attack", N_("{actor} makes it a sneak attack"), "hit")
ROLLS_TEST = EventType(
    "5e.rolls_test", N_("{actor} rolls {total} for {tested}"), veiled=N_("{actor} makes a roll for {tested}")
)
SAVES = EventType("5e.saves", N_("{actor} makes the {tested} save"), "relief")
FAILS_SAVE = EventType("5e.fails_save", N_("{actor} fails the {tested} save"), "harm")
#: The core's events, in this game's words.
WITHSTANDS = EventType("withstands", N_("{actor} saves against {label}"), "relief")
SUCCUMBS = EventType("succumbs", N_("{actor} fails the save against {label}"), "harm")

STANCES = {
    "dodge": EventType("5e.dodges", N_("{actor} dodges")),
    "disengage": EventType("5e.disengages", N_("{actor} disengages")),
    "ready": EventType("5e.readies", N_("{actor} readies an action")),
}
ASSISTS = EventType("5e.assists", N_("{actor} helps {target}"))
DISTRACTS = EventType("5e.distracts", N_("{actor} distracts {target}"))
HOLDS_FIRM = EventType("5e.holds_firm", N_("{actor} gets nowhere against {target}"), "miss")
STANDS_UP = EventType("5e.stands_up", N_("{actor} stands up"))
OPPORTUNITY = EventType("5e.opportunity", N_("{actor} has an opportunity attack on {target}"))
LEGENDARY_RESISTANCE = EventType("5e.legendary_resistance", N_("{actor} uses a legendary resistance"), "relief")


class Aside(NamedTuple):
    told: EventType
    question: str


LEGENDARY, REACT, EXTRA = "legendary", "react", "extra"
ASIDES = {
    LEGENDARY: Aside(
        EventType("5e.legendary", N_("{actor} takes a legendary action")),
        N_("{actor}: which legendary action? ({left} left)"),
    ),
    REACT: Aside(EventType("5e.reacts", N_("{actor} reacts")), N_("{actor}: which reaction?")),
    EXTRA: Aside(EventType("5e.extra", N_("{actor} has an extra attack")), N_("{actor}: which extra attack?")),
}

KEEPS_FOCUS = EventType("5e.keeps_focus", N_("{actor} keeps concentrating on {label}"), "relief")
LOSES_FOCUS = EventType("5e.loses_focus", N_("{actor} loses concentration on {label}"), "harm")
MASSIVE_DAMAGE = EventType("5e.massive_damage", N_("{actor} takes massive damage"), "fall")
DEATH_SAVE_PASSED = EventType(
    "5e.death_save_passed",
    N_("{actor} makes a death save: {count} of {most}"),
    "relief",
    veiled=N_("{actor} fights for life"),
)
DEATH_SAVE_FAILED = EventType(
    "5e.death_save_failed",
    N_("{actor} fails a death save: {count} of {most}"),
    "harm",
    veiled=N_("{actor} fights for life"),
)
RALLIES = EventType("5e.rallies", N_("{actor} rolls a natural 20 against death"), "relief")
STABLE = EventType("5e.stable", N_("{actor} is stable"), "relief")
COMES_ROUND = EventType("5e.comes_round", N_("{actor} needs {total} h to come round"), "miss")
EXHAUSTION_EASES = EventType("5e.exhaustion_eases", N_("{actor} is down to {label}"), "relief")
HIT_DIE = EventType("5e.hit_die", N_("{actor} spends a hit die"), "miss", veiled="")

REMINDER = EventType(
    "5e.reminder",
    N_("{actor}, {label}: {text}"),
    "warning",
    gm_only=True,
    fuller=N_("{actor}, {label}: {text} For one more attack, type: extra {id}"),
    quotes_a_sheet=True,
)
LONG_REMINDER = EventType(
    "5e.long_reminder",
    N_("{actor}, {label}: {text} The rest is on the full card."),
    "warning",
    gm_only=True,
    quotes_a_sheet=True,
)
UNPLAYED = EventType(
    "5e.unplayed", N_("{actor} also has, on the full card: {text}"), "gm", gm_only=True, quotes_a_sheet=True
)
