import pytest

from systems.core.dice.faces import read_throw, write_throw
from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import dice
from systems.core.errors import Refused


@pytest.mark.parametrize(
    ("notation", "text", "total"),
    [
        ("3d8+1", "4 4 7", 16),
        ("3d8+1", "dice 4,4, 7", 16),
        ("3d8+1", "total 15", 16),
        ("2d10", "0 0", 20),
        ("d%", "00", 100),
        ("d%", "07", 7),
        ("d%", "total 00", 100),
        ("1d4-1d6", "total −5", -5),
        ("4d6kh3", "total 18", 18),
    ],
)
def test_real_dice_are_read_and_written_back(notation, text, total):
    thrown = parse_dice(notation)
    throw = read_throw(thrown, text)
    assert throw.total == total
    assert read_throw(thrown, write_throw(throw)).total == total


@pytest.mark.parametrize(
    "text", ["", "4", "4 4 4", "0 3", "7 3", "-1 3", "4 x", "total", "total 1", "total 13", "total 4 4", "fumble"]
)
def test_what_two_dice_cannot_show_is_refused(text):
    with pytest.raises(Refused):
        read_throw(parse_dice("2d6+3"), text)


def test_a_fumble_is_kept_where_the_roll_has_one():
    throw = read_throw(dice(2, 6, fumble=0), "fumble")
    assert (throw.fumbled, throw.total, write_throw(throw)) == (True, 0, "fumble")
