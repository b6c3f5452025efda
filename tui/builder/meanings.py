"""What the keys that every game shares are for, as the form explains them."""

from systems.core.wording.language import N_

MEANINGS = {
    "side": N_("Those of one side fight together."),
    "player": N_("Who plays this fighter. Without a player, the GM does."),
    "count": N_("How many numbered copies."),
    "template": N_("Another template, from which it takes whatever it does not say itself."),
    "hidden": N_("Players do not see it until it attacks or is revealed."),
    "alias": N_("The only name that players know it by."),
    "arrives": N_("The round in which it joins the fight."),
    "notes": N_("For the GM's eyes."),
    "tactics": N_("How it acts when Fracas plays it."),
    "hazard": N_("It holds a place in the order, and is on nobody's side."),
    "pin": N_("A fixed initiative."),
    "surprised": N_("A side that is caught off guard."),
    "resists": N_("Types of damage that it takes half of, in your own words: fire, cold."),
    "immune": N_("Types of damage that do nothing to it."),
    "vulnerable": N_("Types of damage that it takes double of."),
    "counters": N_("Things that run out. Type a name and how many, such as “potions 2”."),
    "refill": N_("When it is full again: turn, fight, rest, or on the faces of a d6, such as 5-6."),
    "abilities": N_("What it can do besides attacking: a breath, a spell, a potion."),
    "effects": N_("Those that it starts the fight with, such as “Venom takes 2”."),
    "tags": N_("Words such as magical, which get past some resistances."),
    "inflicts": N_("An effect that it puts on, such as “Venom takes 2”."),
    "uses": N_("The counter that it takes one from."),
    "rider": N_("What follows a hit, and can be resisted."),
    "resist": N_("The test that each target makes, as the “test” command takes it."),
    "half": N_("One who resists takes half, rather than nothing."),
    "area": N_("It reaches many at once."),
    "free": N_("Using it leaves the turn."),
}
