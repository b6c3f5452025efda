from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from systems.core.dice.distribution import TooManyOutcomes
from systems.core.dice.notation import parse_dice


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("12d8-3", 12 @ d(8) - 3),
        ("2d6+1d4+3", 2 @ d(6) + d(4) + 3),
        ("1d20-3d4", d(20) - 3 @ d(4)),
        ("5d1", 5 @ d(1)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("10d10kh4", d(10).highest(10, 4)),
        ("9d6kl5", d(6).lowest(9, 5)),
        ("1d4+3d8kh2-2d6kl1", d(4) + d(8).highest(3, 2) - d(6).lowest(2, 1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odds_agree_with_icepool(text, oracle):
    totals = parse_dice(text).distribution
    assert {value: Fraction(ways, totals.total) for value, ways in totals.weights.items()} == {
        value: oracle.probability(value) for value in oracle.outcomes()
    }
    assert totals.mean() == oracle.mean()
    assert totals.at_least(7) == oracle.probability(">=", 7)
    assert totals.mean_above_zero(-6) == oracle.map(lambda value: max(0, value - 6)).mean()


@pytest.mark.parametrize("text", ["3d4kh2-1d3+1", "4d3kl2+2d2", "2d4kh2", "-2d5"])
def test_odds_and_bounds_are_those_of_the_throws(text):
    dice = parse_dice(text)
    throws = [dice.throw(faces) for faces in product(*(range(1, sides + 1) for sides in dice.sides))]
    assert dice.distribution.weights == Counter(throw.total for throw in throws)
    assert dice.bounds == (min(throw.value for throw in throws), max(throw.value for throw in throws))


def test_large_rolls_that_are_cheap_to_count_are_answered():
    assert parse_dice("100d6+100d6").distribution.mean() == 700
    assert parse_dice("200d1000kl1").distribution.at_least(2) == Fraction(999, 1000) ** 200


@pytest.mark.parametrize("text", ["1000d1000", "1000d100kh500", "400d50-400d50", "+".join(["60d1000"] * 16)])
def test_odds_that_would_take_too_long_are_refused(text):
    with pytest.raises(TooManyOutcomes):
        _ = parse_dice(text).distribution
