"""What lost health does to a fighter."""

from systems.highlander.sheet import Fight, Fighter
from systems.toolkit import DEAD, DOWN, UP


def settle(fight: Fight, fighter: Fighter) -> None:
    """Make the status fit the damage. No wound kills an immortal."""
    if fighter.status not in (UP, DOWN):
        return
    below_zero = fighter.damage - fighter.sheet.health
    if below_zero < 0:
        fight.set_status(fighter, UP)
    elif below_zero >= fight.rules.death_below_zero and not fighter.sheet.immortal:
        fight.set_status(fighter, DEAD)
    elif fighter.status == UP:
        fighter.rises_after, fighter.spared_by = 0, ()
        fight.set_status(fighter, DOWN)


def open_to_beheading(fight: Fight, fighter: Fighter) -> bool:
    health = fighter.sheet.health
    return bool(100 * (health - fighter.damage) <= fight.rules.beheading_percent * health)
