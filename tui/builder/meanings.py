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
}
