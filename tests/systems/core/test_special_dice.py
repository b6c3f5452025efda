from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from icepool import Die, d

from systems.core.dice.distribution import TooManyOutcomes
from systems.core.dice.faces import read_throw, write_throw
from systems.core.dice.notation import parse_damage, parse_dice, quick_to_count
from systems.core.dice.shorthand import spelled_out
from systems.core.dice.throws import Group, plus
from systems.core.dice.working import word_throw
from systems.core.errors import Malformed, Refused

FUDGE = Die([-1, 0, 1])
ORACLES = {
    "3W6": 3 @ d(6),
    "1d6!": d(6).explode(depth=11),
    "2d4!-1d6": 2 @ d(4).explode(depth=14) - d(6),
    "2d6r1": 2 @ d(6).reroll([1], depth=1),
    "2d6r3": 2 @ d(6).reroll([3], depth=1),
    "2d6r<3": 2 @ d(6).reroll([1, 2], depth=1),
    "4d6r1dl1": d(6).reroll([1], depth=1).highest(4, 3),
    "4d6dl1": d(6).highest(4, 3),
    "4d6dh1": d(6).lowest(4, 3),
    "8d10>=7": 8 @ d(10).map(lambda face: int(face >= 7)),
    "8d10>7": 8 @ d(10).map(lambda face: int(face > 7)),
    "5d6<3+1": 5 @ d(6).map(lambda face: int(face < 3)) + 1,
    "3d10>=8!": 3 @ Die([0] * 7 + [1, 1, 100]).explode([100], depth=8).map(lambda sum: sum // 100 + sum % 100),
    "4dF": 4 @ FUDGE,
    "4dFkh2": FUDGE.highest(4, 2),
    "2d6*2": (2 @ d(6)) * 2,
    "3*2d6+1": (2 @ d(6)) * 3 + 1,
    "(2d6+3)/2": (2 @ d(6) + 3) // 2,
    "(1d4-1d6)/2": (d(4) - d(6)) // 2,
    "10-1d6/2-(1d4+1)": 10 - d(6) // 2 - d(4) - 1,
    "2d6*3/2": (2 @ d(6)) * 3 // 2,
    "3d6*1000+2d4*1000": (3 @ d(6)) * 1000 + (2 @ d(4)) * 1000,
    "(1d8[cold]+1d4![fire]+1)*2": (d(8) + d(4).explode(depth=14) + 1) * 2,
}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_and_throws_agree_with_icepool(text):
    dice, oracle, rng = parse_dice(text), ORACLES[text], Random(1)
    totals = dice.distribution
    chances = {value: Fraction(ways, totals.total) for value, ways in totals.weights.items()}
    assert chances == {value: oracle.probability(value) for value in oracle.outcomes()}
    assert [end + dice.flat for end in dice.bounds] == [oracle.min_outcome(), oracle.max_outcome()]
    assert parse_dice(str(dice)).groups == dice.groups
    throws = [dice.roll(rng.choice) for _throw in range(1000)]
    seen = Counter(throw.total for throw in throws)
    assert set(seen) <= set(chances)
    assert all(abs(seen[value] / 1000 - chance) < 0.05 for value, chance in chances.items())
    assert all(read_throw(dice, write_throw(throw)).total == throw.total for throw in throws[:50])


@pytest.mark.parametrize(
    ("text", "typed", "total", "working"),
    [
        ("1d6!", "6 6 2", 14, "[6 6 2]"),
        ("2d10!+1d4", "0 3 5 4", 22, "[10 3 5] +[4]"),
        ("1d6!", "total 9", 9, "[=9]"),
        ("2d6r1", "1 4 1", 5, "[1 4 1]→5"),
        ("2d6r1", "1 1 4", 5, "[1 4 1]→5"),
        ("2d6r1", "1 1 4 5", 9, "[1 1 4 5]→9"),
        ("3d10>7", "7 8 0", 2, "[7 8 10]→2"),
        ("4dF+1", "+ - 0 +", 2, "[1 −1 0 1] +1"),
        ("4dF", "--0+", -1, "[−1 −1 0 1]"),
        ("4dF", "-1 +1 1 0", 1, "[−1 1 1 0]"),
        ("4dF", "total -2", -2, "[=-2]"),
        ("2d6*2", "4 5", 18, "[4 5]×2"),
        ("2d6*2", "total 8", 16, "[=16]"),
        ("(2d6+3)/2", "4 4", 5, "([4 4] +3)/2"),
        ("(2d6+3)/2", "total 8", 5, "[=5]"),
        ("1d8+4[piercing]+1d6[fire]", "7 3", 14, "[7] +4 piercing +[3] fire"),
        ("1d8+4[piercing]+1d6[fire]", "total 14", 18, "[=14] +4 (shared out as 12 piercing, 6 fire)"),
        ("1d6![fire]+1d6[cold]", "total 8", 8, "[=8] (shared out as 4 fire, 4 cold)"),
        ("1d6[cold]+1d6![fire]", "total 20", 20, "[=20] (shared out as 6 cold, 14 fire)"),
        ("2d8[piercing]+2[fire]", "total 9", 11, "[=9] +2 (9 piercing, 2 fire)"),
    ],
)
def test_typed_dice_are_read_and_shown(text, typed, total, working):
    dice = parse_dice(text)
    throw = read_throw(dice, typed)
    assert (throw.total, word_throw(throw)) == (total, working)
    assert read_throw(dice, write_throw(throw)).total == total


@pytest.mark.parametrize(
    ("text", "typed", "reason"),
    [
        ("1d6!", "6", "another face"),
        ("1d6!", "5 2", "ends after die 1"),
        ("1d6!", "total 12", "extra dice"),
        ("2d6r1", "1 4", "another face"),
        ("1d6r1", "1 1 4", "ends after die 2"),
        ("4dF", "1 2 0 0", "Fudge"),
        ("8d10>=7", "total 9", "from 0 to 8"),
        ("2d6*2", "total 14", "from 2 to 12"),
        ("2d6*2+1d4", "total 9", "each face"),
    ],
)
def test_faces_that_do_not_fit_are_refused(text, typed, reason):
    with pytest.raises(Refused, match=reason):
        read_throw(parse_dice(text), typed)


@pytest.mark.parametrize(
    "text",
    [
        *("1d1!", "1d6!!", "1d6!>=1", "4d6!kh3", "4dF!", "2d6r7", "2d6r", "2d6>=7", "1d20+5>=15", "4d6dl4", "4d6d1"),
        *("1d6/0", "1d6*0", "1d6*1d6", "6/1d6", "1d6*1.5", "1d6x2", "(1d6", "1d6)", "()", "2(1d6)", "(" * 200),
        *("1d6[]", "1d6[a][b]", "1d6[fire", "[fire]", "(1d6[a]+1d6[b])/2", "1000d1000*2", "1d6" + "*1" * 11),
        *("(600d6)*2+(600d6)/2", "99999*99999", f"1d6[{'a' * 41}]"),
    ],
)
def test_dice_that_cannot_be_meant_are_refused(text):
    with pytest.raises(Malformed):
        parse_dice(text)


@pytest.mark.parametrize("text", ["1000d2!", "100d100!", "1000d1000r1", "500d100r1kh250", "(1000d1000)/2"])
def test_odds_that_would_take_too_long_are_refused(text):
    assert not quick_to_count(parse_dice(text))
    with pytest.raises(TooManyOutcomes):
        _ = parse_dice(text).distribution


def test_a_games_own_letters_win():
    assert parse_dice("4dF", {"df": lambda count: Group(count, 12)}.get).sides == (12,) * 4


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("2d6+1", {"": "2d6+1"}),
        ("2d6[Fire]+1", {"Fire": "2d6[Fire]+1"}),
        ("1+2d6[fire]", {"fire": "2d6[fire]+1"}),
        ("1d8+3+1d6[fire]", {"": "1d8+3", "fire": "1d6[fire]"}),
        ("1d8+(2)[fire]", {"": "1d8", "fire": "2[fire]"}),
        ("1d6[fire]+2+3[cold]+1d4[FIRE]", {"fire": "1d6[fire]+1d4[fire]+2", "cold": "3[cold]"}),
        ("(2d6[fire]+3)/2", {"fire": "(2d6+3)/2[fire]"}),
        ("2d10+4 piercing + 1d6 fire", {"piercing": "2d10[piercing]+4", "fire": "1d6[fire]"}),
        ("2d6+1d4 fire", {"fire": "2d6[fire]+1d4[fire]"}),
        ("14 cold", {"cold": "14[cold]"}),
        ("1d6 sacred  fire damage", {"sacred fire": "1d6[sacred fire]"}),
        ("2d6 dégâts d’acide", {"acide": "2d6[acide]"}),
        ("2d6 damage", {"": "2d6"}),
        ("1d6[{x} \x1b]", {"{x} �": "1d6[{x} �]"}),
    ],
)
def test_each_label_has_its_dice(text, parts):
    dice = parse_damage(text)
    for read in (dice, parse_dice(str(dice))):
        assert {label: str(part) for label, part in read.parts()} == parts
    assert dice.label == (next(iter(parts)) if len(parts) == 1 else "")


@pytest.mark.parametrize(
    "text",
    [
        "1d6 x2",
        "1d6 x",
        "2d6 plus 3",
        "2d6 half",
        "2d6 fire or cold",
        "4d6 kh",
        "2d6fire",
        "2d6 fire 3",
        "fire",
        "2d6+str",
        "1d6[fire] cold",
        "1d6 per round",
        "2 d6",
    ],
)
def test_a_slip_is_not_taken_for_a_type(text):
    with pytest.raises(Malformed, match="damage"):
        parse_damage(text)


def test_a_throw_is_split_by_label():
    dice = plus(parse_damage("1d6! fire + 2 cold"), parse_damage("1d4+1 fire"))
    assert dice.throw([6, 2, 3]).by_part() == (("fire", 12), ("cold", 2))


def test_a_total_is_shared_within_what_each_part_can_be():
    dice = parse_damage("2d10+4 piercing + 1d6 fire + 1d4 cold")
    for value in range(4, 31):
        piercing, fire, cold = (total for _label, total in read_throw(dice, f"total {value}").by_part())
        assert piercing + fire + cold == value + 4
        assert (6 <= piercing <= 24, 1 <= fire <= 6, 1 <= cold <= 4) == (True, True, True)


@pytest.mark.parametrize(
    ("text", "doubled"),
    [
        ("2d10+4 piercing + 1d6! fire + 2 cold", "4d10[piercing]+4+2d6![fire]+2[cold]"),
        ("2d6kh1+1", "2d6kh1+2d6kh1+1"),
        ("(2d6+3)/2", "(4d6+3)/2"),
    ],
)
def test_doubling_doubles_only_the_dice(text, doubled):
    assert str(parse_damage(text).doubled()) == doubled


@pytest.mark.parametrize(
    ("text", "typed", "line"),
    [
        ("2d6", "12", "total 12"),
        ("2d6", "34", "3 4"),
        ("1d6!", "4", "4"),
        ("1d6!", "9", "total 9"),
        ("2d6!", "634", "6 3 4"),
        ("2d6!", "15", "15"),
        ("2d6r1", "145", "1 4 5"),
        ("2d10>=7", "2", "total 2"),
        ("2d10>=7", "18", "1 8"),
        ("4dF", "+-0+", "+ - 0 +"),
        ("4dF", "-2", "total -2"),
        ("4dF", "0", "total 0"),
    ],
)
def test_a_lone_number_is_a_total_or_faces_unless_it_could_be_both(text, typed, line):
    assert spelled_out(parse_dice(text), typed) == line
