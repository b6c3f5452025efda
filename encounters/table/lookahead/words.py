"""Advice in words. It rests on every sheet and every hidden foe, so it is for the GM alone."""

from typing import NamedTuple

from encounters.sides import party_of
from encounters.table.lookahead.advice import Advice, Answer
from encounters.views.naming import side_in_words
from encounters.views.prompts import ChoiceView
from encounters.views.viewer import Sight
from systems.core.play.prompts import Choice, Move
from systems.core.wording.language import _


class AnswerView(NamedTuple):
    command: str
    label: str
    wins: float
    close: bool
    usual: bool


def estimate(chance: float) -> str:
    """A sample that went one way every time is still no certainty."""
    return "<1 %" if chance <= 0.005 else ">99 %" if chance >= 0.995 else f"{round(100 * chance)} %"


def heading(choice: Choice, sight: Sight) -> str:
    party, name = party_of(choice.fight), sight.name(choice.actor)
    if choice.actor.side == party:
        return _("Best for {name}, with the chance of winning for {side}", name=name, side=side_in_words(party))
    return _("Best for {name}: the lowest chance of winning for {side}", name=name, side=side_in_words(party))


def answers_in_words(advice: Advice, choice: Choice, sight: Sight) -> list[AnswerView]:
    view = ChoiceView(choice, sight)
    return [_in_words(answer, choice, view, sight) for answer in advice.answers]


def _in_words(answer: Answer, choice: Choice, view: ChoiceView, sight: Sight) -> AnswerView:
    move, term = choice.read(sight.words(answer.command)), sight.fight.system.term
    command = view.command(move)
    plain = view.command(Move(move.verb, move.target, move.weapon, detail=move.detail)) if move.twists else command
    label = next((option.label for option in view.options if option.command == plain), sight.in_words(plain))
    twists = [f"{term(word)} {term(value)}".strip() for word, value in move.twists.items()]
    return AnswerView(command, ", ".join([label, *twists]), answer.wins, answer.close, answer.usual)


def verdict(advice: Advice) -> str:
    if not advice.answers:
        return _("This fight is too large to look ahead in.")
    first = advice.answers[0]
    if len(advice.answers) == 1:
        return _("There is only one answer.")
    if not first.close and abs(first.wins - advice.answers[1].wins) < 0.01:
        return _("The first wins no more often, but leaves its side the least hurt.")
    if not first.close:
        return _("The first is clearly the best.")
    if first.usual:
        return _("Those marked ≈ are too close to call, so the suggestion stays first.")
    return _("The first beats the suggestion. Those marked ≈ are too close to call.")
