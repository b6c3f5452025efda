"""This game's own events."""

from systems.toolkit import N_, EventType

PARALYSIS = EventType(
    "mahamoth.paralysis", N_("{actor} freezes until the end of round {round}"), "warning", veiled=N_("{actor} freezes")
)
PARALYSED = EventType("mahamoth.paralysed", N_("{actor} is paralysed and can only defend"), "miss")
HOLDS = EventType("mahamoth.holds", N_("{actor} holds, ready to parry"))
DODGES = EventType("mahamoth.dodges", N_("{actor} gives up attacking to dodge"))
ATTACK_SPENT = EventType("mahamoth.attack_spent", N_("{actor} has parried, and has no attack left"), "miss")
PUSHES = EventType("mahamoth.pushes", N_("{actor} pays in vitality for one more attack"))
AMBUSHES = EventType("mahamoth.ambushes", N_("{actor} takes {target} by surprise"))
SECRET_MOVE = EventType(
    "mahamoth.secret_move", N_("{actor} makes a secret move as a {career}"), veiled=N_("{actor} makes a secret move")
)
STANCE = EventType("mahamoth.stance", N_("{actor} takes a stance: {text}"), veiled="")
NO_STANCE = EventType("mahamoth.no_stance", N_("{actor} fights with no set stance"), veiled="")
WIELDS = EventType("mahamoth.wields", N_("{actor} now fights with {weapon}"))

HEROIC_HIT = EventType("mahamoth.heroic_hit", N_("{actor} hits {target} with {weapon}: a heroic success!"), "hit")
PARRIES = EventType("mahamoth.parries", N_("{actor} parries the blow from {target}"), "relief")
FAILS_TO_PARRY = EventType("mahamoth.fails_to_parry", N_("{actor} fails to parry {target}"), "miss")
SWEEPS = EventType("mahamoth.sweeps", N_("{actor} fells {count} of the rabble"), "harm")
RESISTS = EventType("mahamoth.resists", N_("{actor} resists the special effect: {effect}"), "relief")
SUCCUMBS = EventType("mahamoth.succumbs", N_("{actor} suffers the special effect: {effect}"), "harm")
FLOORED = EventType("mahamoth.floored", N_("{actor} is down on the floor"), "harm")
NOTHING_TO_DROP = EventType("mahamoth.nothing_to_drop", N_("{actor} holds nothing that can be dropped"), "miss")
HEROIC_TEST = EventType("mahamoth.heroic_test", N_("{actor} passes a test of {tested}: a heroic success!"), "hit")

SPENDS = {
    "reroll": EventType("mahamoth.spends_reroll", N_("{actor} spends a hero point to roll again")),
    "heroic": EventType("mahamoth.spends_heroic", N_("{actor} spends a hero point: the success is heroic!"), "hit"),
    "legendary": EventType(
        "mahamoth.spends_legendary", N_("{actor} spends a hero point: the success is legendary!"), "hit"
    ),
}
FIGHTS_ON = EventType("mahamoth.fights_on", N_("{actor} fights on, seriously wounded"), "warning")
ESCAPES_DEATH = EventType("mahamoth.escapes_death", N_("{actor} gives up a hero point for good, and lives"), "warning")
