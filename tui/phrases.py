"""Sentences that the screen and line mode share."""

from fractions import Fraction

from encounters.views.naming import outcome_in_words
from encounters.views.view import View
from systems.core.dice.distribution import Odds
from systems.core.wording.language import _, with_decimal_mark
from systems.core.wording.text import printable


def percent(chance: Fraction | float) -> str:
    """Never 0 % or 100 % for what can still go either way."""
    rounded = round(100 * chance)
    return "<1 %" if rounded == 0 and chance > 0 else ">99 %" if rounded == 100 and chance < 1 else f"{rounded} %"


def decimal(number: Fraction | float) -> str:
    return with_decimal_mark(f"{float(number):z.1f}")


def odds_text(odds: Odds | None) -> str:
    if odds is None:
        return ""
    # What is shown means one thing: that the blow lands, and what it does, with the target's likely defence counted.
    chance = odds.chance if odds.lands is None else odds.lands
    damage = odds.damage if odds.harm is None else odds.harm
    if odds.spares and chance is not None and damage is not None:
        figures = {"chance": percent(chance), "amount": "≈" + decimal(abs(damage))}
        if damage < 0:
            return _("{chance} to be missed, but {amount} more damage", **figures)
        return _("{chance} to be missed, {amount} less damage", **figures)
    parts = [
        chance is not None
        and (_("{chance} before any defence", chance=percent(chance)) if odds.before_defence else percent(chance)),
        damage is not None and _("{amount} damage", amount="≈" + decimal(damage)),
        odds.healing is not None and _("heals {amount}", amount="≈" + decimal(odds.healing)),
    ]
    return ", ".join(part for part in parts if part)


def outcome(view: View) -> str:
    return outcome_in_words(view.winner, view.round)


def awaited(view: View) -> str:
    """For one who cannot answer the prompt."""
    prompt = view.prompt
    if prompt is None or view.stalled or not prompt.actor_name:
        return _("Waiting for the GM")
    return _("Waiting for {who}: {name}", who=printable(prompt.player) or _("the GM"), name=prompt.actor_name)
