"""This game's own events."""

from systems.toolkit import N_, EventType

DECLARES = (
    EventType("framewerk.declares_one", N_("{actor} declares one action"), "miss"),
    EventType("framewerk.declares_two", N_("{actor} declares two actions")),
    EventType("framewerk.declares_three", N_("{actor} declares three actions")),
)
ACTIONS_CUT = EventType("framewerk.actions_cut", N_("{actor} can no longer take every action declared"), "harm")
OPPORTUNITY = EventType("framewerk.opportunity", N_("{actor} seizes an opportunity against {target}"))

BURSTS = EventType("framewerk.bursts", N_("{actor} fires a burst at {target} with {weapon}"))
OPENS_FIRE = EventType("framewerk.opens_fire", N_("{actor} opens automatic fire with {weapon}"))
UNDER_FIRE = EventType("framewerk.under_fire", N_("{actor} comes under fire"), "miss")
EMPTY = EventType("framewerk.empty", N_("{actor} has emptied {weapon}"), "warning", veiled="")
RELOADS = EventType("framewerk.reloads", N_("{actor} spends the round reloading {weapon}"))
CAUGHT = EventType("framewerk.caught", N_("{actor} is surprised and cannot defend"), "miss")
# A margin would give the other side's total away.
SHOT_DICE = EventType(
    "framewerk.shot_dice",
    N_("  damage dice: {earned} for a margin of {margin}, {weapon} for the weapon"),
    "miss",
    gm_only=True,
)
BLOW_DICE = EventType(
    "framewerk.blow_dice",
    N_("  damage dice: {earned} for a margin of {margin}, {weapon} for the weapon, {strength} for strength"),
    "miss",
    gm_only=True,
)
WOUNDED = {
    "flesh": EventType("framewerk.flesh", N_("{actor} has flesh wounds"), "miss", veiled=""),
    "light": EventType("framewerk.light", N_("{actor} is lightly wounded"), "harm", veiled=""),
    "moderate": EventType("framewerk.moderate", N_("{actor} is moderately wounded, and slowed"), "harm", veiled=""),
    "serious": EventType(
        "framewerk.serious", N_("{actor} is seriously wounded, and can only crawl"), "harm", veiled=""
    ),
}

DRAMA_ADDS = EventType("framewerk.drama_adds", N_("{actor} spends {points} drama on more dice"), veiled="")
DRAMA_TAKES = EventType(
    "framewerk.drama_takes",
    N_("{actor} spends {points} drama to take dice from the opponent"),
    veiled=N_("{actor} spends drama to take dice from the opponent"),
)
DRAMA_ON_DEFENCE = EventType(
    "framewerk.drama_on_defence", N_("{actor} sets {points} drama aside for the next defence"), veiled=""
)
DRAMA_ON_ATTACKER = EventType(
    "framewerk.drama_on_attacker", N_("{actor} sets {points} drama aside against the next attacker"), veiled=""
)

FEAR_RESISTED = EventType("framewerk.fear_resisted", N_("{actor} stands firm at the sight of {target}"), "relief")
FEAR_STRIKES = EventType("framewerk.fear_strikes", N_("{actor} is seized by fear at the sight of {target}"), "harm")
SHAKEN = EventType("framewerk.shaken", N_("{actor} is shaken for the rest of the scene"), "harm")
FAINTS = EventType("framewerk.faints", N_("{actor} faints"), "fall")
OUT_UNTIL = EventType("framewerk.out_until", N_("{actor} will come to in round {round}"), "miss", veiled="")
TERRIFIED = EventType("framewerk.terrified", N_("{actor} is terrified of {target}, and cannot run"), "harm")
DARES = EventType("framewerk.dares", N_("{actor} finds the nerve to act against {target}"), "relief")
COWERS = EventType("framewerk.cowers", N_("{actor} cowers before {target} and loses the action"), "miss")
CALMED = EventType("framewerk.calmed", N_("{actor} is no longer afraid"), "relief")

TEST_CRITICAL = EventType("framewerk.test_critical", N_("{actor} has a critical success in {tested}"), "hit")
TEST_FUMBLED = EventType("framewerk.test_fumbled", N_("{actor} has a critical failure in {tested}"), "harm")
