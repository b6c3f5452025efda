"""This game's own events."""

from systems.toolkit import N_, EventType

YIELDS = EventType("highlander.yields", N_("{actor} yields the initiative to {target}"))
FENDS_OFF = EventType("highlander.fends_off", N_("{actor} fends off {target}"), "miss")
DODGES = EventType("highlander.dodges", N_("{actor} dodges the shot"), "miss")
TOO_SLOW = EventType("highlander.too_slow", N_("{actor} dodges too late"))

REGENERATES = EventType("highlander.regenerates", N_("{actor} regains {amount} health"), "relief", veiled="")
WILL_RISE = EventType("highlander.will_rise", N_("{actor} will rise at the end of round {round}"), veiled="")
SPARES = EventType("highlander.spares", N_("{actor} spares {target}"), "relief")
BEHEADS = EventType("highlander.beheads", N_("{actor} beheads {target}"), "fall")
QUICKENING = EventType("highlander.quickening", N_("The quickening takes hold of {actor}"), "warning")
HELPLESS = EventType("highlander.helpless", N_("{actor} is helpless in the quickening"), "miss")
QUICKENED = EventType(
    "highlander.quickened",
    N_("{actor} comes out of the quickening at full health, with power {power}"),
    "relief",
    veiled=N_("{actor} comes out of the quickening at full health"),
)
HOLY_GROUND = EventType(
    "highlander.holy_ground", N_("Holy ground: {actor} should not attack an immortal here"), "warning", gm_only=True
)
SACRILEGE = EventType(
    "highlander.sacrilege", N_("{actor} attacks {target} on holy ground; “undo” takes it back"), "warning", gm_only=True
)
TAKES_AIM = EventType("highlander.takes_aim", N_("{actor} takes aim. Range: {band}"), "miss")
