"""The events that every game shares."""

from systems.core.state.events import EventType
from systems.core.wording.language import N_

ROUND = EventType("round", N_("Round {round}"), "heading")
ARRIVES = EventType("arrives", N_("{actor} joins the fight"))
APPEARS = EventType("appears", N_("{actor} comes into view"))
INITIATIVE = EventType("initiative", N_("{actor} has initiative {total}"), "miss", veiled="")
COPIES_INITIATIVE = EventType(
    "copies_initiative", N_("{actor} and its copies have initiative {total}"), "miss", veiled=""
)
SURPRISED = EventType("surprised", N_("{actor} is surprised and has no turn"), "miss")
PASSES = EventType("passes", N_("{actor} passes"), "miss")
DELAYS = EventType("delays", N_("{actor} delays, and may step in later"))
DELAY_LOST = EventType("delay_lost", N_("{actor} never stepped in, and has lost that turn"), "miss")
ACTS = EventType("acts", N_("{actor}: {text}"))

ATTACKS = EventType("attacks", N_("{actor} attacks {target} with {weapon}"))
HITS = EventType("hits", N_("{actor} hits {target} with {weapon}"), "hit")
MISSES = EventType("misses", N_("{actor} misses {target} with {weapon}"), "miss")
#: Only the line of dice, led by what they were for.
ROLLS = EventType("rolls", "")
HURT = EventType("hurt", N_("{target} takes {amount} damage"), "harm", veiled=N_("{target} is hurt"), about="target")
UNHURT = EventType("unhurt", N_("{target} takes no damage"), "miss")
RESISTS = EventType("resists", N_("{actor} resists {label}: half damage"), "miss")
IMMUNE = EventType("immune", N_("{actor} is immune to {label}"), "miss")
VULNERABLE = EventType("vulnerable", N_("{actor} is vulnerable to {label}: double damage"), "harm")
TEMP_LOST = EventType("temp_lost", N_("{actor} loses {amount} temporary health"), "harm", veiled="")
HEALED = EventType("healed", N_("{actor} recovers {amount}"), "relief", veiled=N_("{actor} recovers a little"))
REGAINS = EventType("regains", N_("{actor} regains {supply}: +{amount}"), "relief", veiled="")
STATUS = {
    "up": EventType("up", N_("{actor} is back in the fight"), "relief"),
    "down": EventType("down", N_("{actor} is down"), "fall"),
    "dead": EventType("dead", N_("{actor} is dead"), "fall"),
    "fled": EventType("fled", N_("{actor} flees"), "fall"),
    "surrendered": EventType("surrendered", N_("{actor} surrenders"), "fall"),
}

TEST_PASSED = EventType("test_passed", N_("{actor} passes a test of {tested}"), "hit")
TEST_FAILED = EventType("test_failed", N_("{actor} fails a test of {tested}"), "miss")
CONTENDS = EventType("contends", N_("{actor} pits {tested} against {target}"))
CONTEST_WON = EventType("contest_won", N_("{actor} wins the contest against {target}"), "hit")
CONTEST_TIED = EventType("contest_tied", N_("{actor} and {target} are tied"), "miss")

EFFECT_BEGINS = EventType("effect_begins", N_("{actor}: {label} begins"))
EFFECT_ENDS = EventType("effect_ends", N_("{actor}: {label} ends"))
EFFECT_ADRIFT = EventType(
    "effect_adrift",
    N_("{actor}: {label} was tied to {target}, who is gone; it now ends in one round"),
    "warning",
    gm_only=True,
)
EFFECT_HARMS = EventType("effect_harms", N_("{actor} suffers from {label}"), "harm")
EFFECT_HEALS = EventType("effect_heals", N_("{actor} is helped by {label}"), "relief")
EFFECT_DIE = EventType("effect_die", N_("{actor}: {label} gives {text}"), "miss", veiled="")
CANNOT_ACT = EventType("cannot_act", N_("{actor} cannot act: {label}"), "miss")
WITHSTANDS = EventType("withstands", N_("{actor} passes the test against {label}"), "relief")
SUCCUMBS = EventType("succumbs", N_("{actor} fails the test against {label}"), "harm")

USES = EventType("uses", N_("{actor} uses {ability}"))
USES_ON = EventType("uses_on", N_("{actor} uses {ability} on {target}"))
COUNTED = EventType("counted", N_("{actor}: {label}, {left} left"), "miss", veiled="")
RECHARGES = EventType("recharges", N_("{actor}: {label} is back"), veiled="")
STAYS_SPENT = EventType("stays_spent", N_("{actor}: {label} is not back yet"), "miss", veiled="")

MOVES_TO = EventType("moves_to", N_("{actor} moves to {zone}"))
RUNS_TO = EventType("runs_to", N_("{actor} runs to {zone}"))
MOVES_TOWARD = EventType(
    "moves_toward", N_("{actor} steps toward {zone}: {left} to go"), veiled=N_("{actor} steps toward {zone}")
)
RUNS_TOWARD = EventType(
    "runs_toward", N_("{actor} runs toward {zone}: {left} to go"), veiled=N_("{actor} runs toward {zone}")
)
STEPS_BACK = EventType("steps_back", N_("{actor} steps back, in {zone}"))
PLACED = EventType("placed", N_("{actor} is now in {zone}"), "gm")
WEAPON_LIES = EventType("weapon_lies", N_("{actor}: {weapon} now lies in {zone}"), "miss")
DROPS = EventType("drops", N_("{actor} drops {weapon}"), "harm")
PICKS_UP = EventType("picks_up", N_("{actor} picks up {weapon}"))
USES_IN = EventType("uses_in", N_("{actor} uses {ability} on {zone}"))
IN_COVER = EventType("in_cover", N_("{target} is in {cover} cover: harder by {amount}"), "miss")
PLAYS_ON = EventType("plays_on", N_("Play goes on"), "gm")
