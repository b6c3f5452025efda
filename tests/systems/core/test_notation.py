import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from systems.core.dice.notation import parse_dice
from systems.core.errors import Malformed
from systems.registry import game_notation
from tests.texts import any_text

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D6 + 3", [4, 5], 12),
        ("d8+2", [7], 9),
        ("2d6+1d4+3", [1, 2, 4], 10),
        ("1d6−1", [1], 0),
        ("1d6 – 1", [6], 5),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("2d20kl1", [17, 4], 4),
        ("2d20k", [17, 4], 17),
        ("3d6kl3", [1, 2, 3], 6),
        ("-1d4+10", [3], 7),
        ("1d8-2d4kh1", [8, 1, 3], 5),
        (" 12 ", [], 12),
    ],
)
def test_dice_are_read_whole(text, faces, total):
    dice = parse_dice(text)
    assert len(dice.sides) == len(faces)
    assert dice.throw(faces).total == total


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "d", "2d", "2d6+", "2d6 3", "2d6 2d6", "2d6++1", "1d6+1.5", "2d6 fire"),
        *("0d6", "1d0", "1d1001", "2d6kh3", "2d6kh0", "٢d٦", "5xy", "1d6+100001", "1+" * 200 + "1"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(Malformed):
        parse_dice(text, game_notation)


def test_a_roll_has_at_most_a_thousand_dice():
    assert len(parse_dice("600d6+400d4").sides) == 1000
    for text in ("1001d6", "600d6+401d4", "600d6-401d4", "9" * 150 + "d6", "1001fw"):
        with pytest.raises(Malformed, match="dice"):
            parse_dice(text, game_notation)


@SEEDED
@given(st.text("01236dDkhl%+-− !r>*/()[]F", max_size=12) | any_text(8))
def test_any_text_is_refused_or_means_what_it_is_written_back_as(text):
    try:
        dice = parse_dice(text)
    except Malformed:
        return
    again = parse_dice(str(dice))
    assert (again.groups, again.flat) == (dice.groups, dice.flat)


@SEEDED
@given(st.lists(st.tuples(st.sampled_from("+-"), st.integers(0, 9), st.integers(1, 99)), min_size=1, max_size=6))
def test_no_term_is_dropped(terms):
    text = " ".join(f"{sign} {f'{count}D' if count else ''}{size}" for sign, count, size in terms)
    dice = parse_dice(text)
    assert dice.throw(dice.sides).total == sum(int(f"{sign}{size * (count or 1)}") for sign, count, size in terms)
