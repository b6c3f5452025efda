"""Play a rule away from any table, as for a rest between two fights."""

from random import Random

from systems.core.play.prompts import Choice, Roll, Rule


def play_unaided(rule: Rule[None], rng: Random) -> None:
    """With random dice, and the default of every choice."""
    answer: object = None
    while True:
        try:
            prompt = rule.send(answer)
        except StopIteration:
            return
        if isinstance(prompt, Roll):
            answer = prompt.dice.roll(rng.choice)
        elif isinstance(prompt, Choice):
            answer = prompt.default()
