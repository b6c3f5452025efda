"""What can be done out of turn."""

from systems.framewerk import drama, fear, wording
from systems.framewerk.attempts import contest, test
from systems.framewerk.opportunity import opportunity
from systems.framewerk.sheet import Fight, Fighter
from systems.toolkit import N_, Illegal, Malformed, Override, Prompt, Words, _, events


def _read_points(words: Words[Fighter]) -> tuple[Fighter, int]:
    fighter = words.own_fighter()
    fighter.require_standing()
    points = words.number(0, 100) if words else 1
    words.end()
    return fighter, points


def drama_on_defence(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
    fighter, points = _read_points(words)
    fighter.drama_on_defence = 0
    drama.require_points(fighter, points)
    fighter.drama_on_defence = points
    fight.tell(wording.DRAMA_ON_DEFENCE, fighter, points=points)


def drama_on_attacker(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
    fighter, points = _read_points(words)
    fighter.drama_on_attacker = 0
    drama.require_points(fighter, points)
    fighter.drama_on_attacker = points
    fight.tell(wording.DRAMA_ON_ATTACKER, fighter, points=points)


def free(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
    fighter = words.own_fighter(leave=1)
    fighter.require_standing()
    if not words:
        raise Malformed(_("Say what is done, as in: free NAME shouts a warning"))
    if fighter.free_action == fight.round:
        raise Illegal(_("{name} has already had this round's free action.", name=fighter.known_as))
    fighter.free_action = fight.round
    fight.tell(events.ACTS, fighter, text=words.rest())


def calm(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
    fighters = words.fighters()
    words.end()
    afraid = [fighter for fighter in fighters if fighter.shaken or fighter.dreads or fighter.wakes]
    if not afraid:
        raise Illegal(_("{name} is not afraid.", name=fighters[0].known_as))
    for fighter in afraid:
        fighter.require_present()
        fighter.shaken, fighter.dreads = False, ()
        fight.tell(wording.CALMED, fighter)
        if fighter.wakes:
            fear.wake(fight, fighter)


COMMANDS = (
    Override(
        "opportunity NAME TARGET [with WEAPON] [+N|-N]",
        N_("Strike ahead of the faster foe who is about to act, and do nothing more this round."),
        opportunity,
    ),
    Override(
        "drama NAME [N]",
        N_("Set drama points aside: more dice for the next defence."),
        drama_on_defence,
        for_players=True,
    ),
    Override(
        "hinder NAME [N]",
        N_("Set drama points aside: fewer dice for the next attack on this fighter."),
        drama_on_attacker,
        for_players=True,
    ),
    Override("free NAME TEXT", N_("Take the round's free action."), free, for_players=True),
    Override("calm NAME[,NAME]", N_("End the effects of fear, a faint included."), calm),
    Override(
        "test NAME [ATTRIBUTE] [SKILL] [+N|-N] [drama N] [against DIFFICULTY]",
        N_("Roll outside an attack. The difficulty is a number, or easy to legendary."),
        test,
        for_players=True,
    ),
    Override(
        "contest NAME [ATTRIBUTE] [SKILL] against TARGET [ATTRIBUTE] [SKILL]",
        N_("Two fighters roll; the higher total wins."),
        contest,
    ),
)
