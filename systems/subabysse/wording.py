"""This game's own events."""

from systems.toolkit import N_, EventType

FEINTS = EventType("subabysse.feints", N_("{actor} feints at {target}: −{amount} for both"))
ON_TARGET = EventType("subabysse.on_target", N_("{actor} aims true at {target} with {weapon}"))
SUCCEEDS_TOTALLY = EventType(
    "subabysse.total_success", N_("{actor} hits {target} with {weapon}: a total success, with no defence"), "hit"
)
FAILS_TOTALLY = EventType(
    "subabysse.total_failure", N_("{actor} misses {target} with {weapon}: a total failure"), "warning"
)
DODGES = EventType("subabysse.dodges", N_("{actor} dodges"), "relief")
PARRIES = EventType("subabysse.parries", N_("{actor} parries"), "relief")
TAKES_COVER = EventType("subabysse.takes_cover", N_("{actor} dives into cover"), "relief")
FAILS_TO_DODGE = EventType("subabysse.fails_to_dodge", N_("{actor} fails to dodge"), "hit")
FAILS_TO_PARRY = EventType("subabysse.fails_to_parry", N_("{actor} fails to parry"), "hit")
CAUGHT = EventType("subabysse.caught", N_("{actor} is in the path of an explosion"), "warning")

MISHAPS = {
    "off balance": EventType("subabysse.off_balance", N_("{actor} is off balance, and acts last next round"), "harm"),
    "fall": EventType("subabysse.falls", N_("{actor} falls, and will spend next round getting up"), "harm"),
    "drop": EventType("subabysse.drops", N_("{actor} drops {weapon}, which lands 3 m away"), "harm"),
    "strain": EventType("subabysse.strains", N_("{actor} pulls a muscle"), "harm"),
    "miss": EventType("subabysse.no_mishap", N_("{actor} comes to no harm"), "miss"),
}
GETS_UP = EventType("subabysse.gets_up", N_("{actor} spends the turn getting up"), "miss")
PICKS_UP = EventType("subabysse.picks_up", N_("{actor} picks up {weapon}"))

PIERCED = EventType("subabysse.pierced", N_("{actor}: the suit is pierced"), "warning")
PATCHED = EventType("subabysse.patched", N_("{actor}: the suit is patched"), "relief")
LOCATED = EventType("subabysse.located", N_("{target} is struck: {location}"))
SCRATCHED = EventType("subabysse.scratched", N_("{actor} is only scratched"), "miss", veiled="")
WOUNDED = {
    "light": EventType("subabysse.light_wound", N_("{actor} has a light wound"), "harm", veiled=""),
    "normal": EventType("subabysse.normal_wound", N_("{actor} has a normal wound"), "harm", veiled=""),
    "serious": EventType("subabysse.serious_wound", N_("{actor} has a serious wound"), "harm", veiled=""),
    "critical": EventType("subabysse.critical_wound", N_("{actor} has a critical wound"), "harm", veiled=""),
    "dead": EventType("subabysse.mortal_wound", N_("{actor} has a mortal wound"), "harm", veiled=""),
}
WOUNDS_MERGE = EventType(
    "subabysse.wounds_merge", N_("{actor}: {count} wounds of one degree become one worse: {degree}"), "harm", veiled=""
)
STUNNED = EventType(
    "subabysse.stunned", N_("{actor} stays conscious, but is stunned for {rounds} {rounds:round|rounds}"), "harm"
)
STILL_STUNNED = EventType("subabysse.still_stunned", N_("{actor} is stunned and loses the turn"), "miss")
STUN_ENDS = EventType("subabysse.stun_ends", N_("{actor} loses the turn, then shakes off the stun"), "miss")
FAINTS = EventType("subabysse.faints", N_("{actor} faints"), "harm")
UNCONSCIOUS = EventType(
    "subabysse.unconscious", N_("{actor} is unconscious for {rounds} {rounds:round|rounds}"), veiled=""
)
RESISTS_COMA = EventType("subabysse.resists_coma", N_("{actor} does not slip into a coma"), veiled="")
COMA = EventType("subabysse.coma", N_("{actor} slips into a coma"), "fall", veiled="")
DYING = EventType(
    "subabysse.dying", N_("{actor} will die in {hours} {hours:hour|hours} unless treated"), "fall", veiled=""
)

TEST_TOTAL_SUCCESS = EventType(
    "subabysse.test_total_success", N_("{actor} passes a test of {tested}: a total success"), "hit"
)
TEST_TOTAL_FAILURE = EventType(
    "subabysse.test_total_failure", N_("{actor} fails a test of {tested}: a total failure"), "warning"
)
TREATS = EventType("subabysse.treats", N_("{actor} treats {target}"), "relief")
FAILS_TO_TREAT = EventType("subabysse.fails_to_treat", N_("{actor} fails to treat {target}"), "miss")
HEALS_IN = EventType(
    "subabysse.heals_in", N_("{actor}: a {degree} wound takes {hours} {hours:hour|hours} to heal"), veiled=""
)
AWAITS_CARE = EventType(
    "subabysse.awaits_care",
    N_("{actor}: a {degree} wound is untreated, and “treat” can help for {hours} more {hours:hour|hours}"),
    "warning",
    veiled="",
)
HOURS_PASS = EventType("subabysse.hours_pass", N_("{hours} {hours:hour passes|hours pass}"), "gm")
WOUND_EASES = EventType("subabysse.wound_eases", N_("{actor}: a wound is now only {degree}"), "relief", veiled="")
WOUND_HEALED = EventType(
    "subabysse.wound_healed",
    N_("{actor} is rid of a wound: {degree}"),
    "relief",
    veiled=N_("{actor} recovers a little"),
)
NOTHING_HEALED = EventType("subabysse.nothing_healed", N_("{actor} has no wound healed"), "miss", veiled="")
