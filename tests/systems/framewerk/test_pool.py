"""The pool, against outside references."""

import os
import re
import tomllib
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import icepool
import pytest

from systems.core.dice.distribution import TooManyOutcomes
from systems.core.dice.notation import parse_dice
from systems.framewerk.pool import MOST_COUNTED, Pool
from systems.registry import game_notation
from tests.playing import events, play, table_from


def obvious_worth(faces):
    """Try every handful of the dice."""
    handfuls = (sorted(handful) for size in range(1, len(faces) + 1) for handful in combinations(faces, size))
    return max(
        sum(handful)
        for handful in handfuls
        if handful[0] == handful[-1] or (len(handful) >= 3 and handful == list(range(handful[0], handful[-1] + 1)))
    )


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_worth_and_odds_agree_with_enumeration(count):
    pool, sound, fumbled = Pool(count), Counter(), Counter()
    for faces in product(range(1, 11), repeat=count):
        worth, fumble = obvious_worth(faces), faces.count(1) >= count / 2
        assert (pool.worth(faces), pool.fumbled(faces)) == (worth, fumble)
        (fumbled if fumble else sound)[worth] += 1
    assert pool.outcomes() == (sound, fumbled)


@pytest.mark.parametrize("count", [5, 7, 10])
def test_larger_pools_agree_with_icepool(count):
    class Best(icepool.MultisetEvaluator):
        def next_state(self, state, order, face, showing):
            best, run, ones = state or (0, (), 0)
            run = (*run, face) if showing else ()
            return max(best, face * showing, sum(run) if len(run) >= 3 else 0), run, showing if face == 1 else ones

        def final_outcome(self, state, *_rest):
            return state[0], state[2] >= count / 2

    expected = Best()(icepool.d10.pool(count))
    sound, fumbled = Pool(count).outcomes()
    found = {
        (worth, fumble): ways for fumble, tally in ((False, sound), (True, fumbled)) for worth, ways in tally.items()
    }
    assert found == dict(expected.items())


def test_the_notation_reads_a_pool():
    five = parse_dice("5fw+2", game_notation)
    assert five.throw([4, 4, 7, 8, 9]).total == 26
    assert five.distribution.mean() == Fraction("14.39105") + 2


def test_a_pool_too_large_to_count_can_still_be_rolled():
    pool = Pool(MOST_COUNTED + 1)
    assert pool.worth([10] * pool.count) == 10 * pool.count
    assert pool.can_be_worth(30)
    with pytest.raises(TooManyOutcomes):
        pool.distribution()


_PRINTED = re.compile(r"\((\d+)D10([+-]\d+)?(>=|>)(\d+)\) \S (\d+)\[.*\]\S* \S (-?\d+) \S (\w+)(?:\W\w+\W(\d+)D10)?")
_VERDICTS = {
    "成功": "test_passed",
    "失敗": "test_failed",
    "クリティカル": "framewerk.test_critical",
    "ファンブル": "framewerk.test_fumbled",
}
_DUEL = """
system = "framewerk"
combatant = [
  {{ name = "Ada", side = "a", agility = 0, actions = 1, skills = {{ fighting = {count} }} }},
  {{ name = "Bo", side = "b", agility = 0, actions = 1, skills = {{ dodge = 1 }} }},
]
"""


@pytest.mark.skipif("FRACAS_ORACLES" not in os.environ, reason="FRACAS_ORACLES names no folder of BCDice's cases")
def test_tests_and_contests_agree_with_bcdice():
    path = Path(os.environ["FRACAS_ORACLES"]) / "bcdice-cthulhutech.toml"
    cases = tomllib.loads(path.read_text(encoding="utf-8"))["test"]
    assert cases
    for case in cases:
        count, modifier, sign, needs, worth, total, verdict, damage = _PRINTED.match(case["output"]).groups()
        faces = " ".join(str(die["value"]) for die in case["rands"])
        table = table_from(_DUEL.format(count=count), dice="ask")
        play(table, "10", "1")
        if sign == ">=":
            play(table, f"test ada fighting {modifier or ''} against {needs}", faces)
            assert events(table)[-1].code == _VERDICTS[verdict], case
        else:
            # A defence die of 2, brought up to the total to beat.
            prompt = play(table, f"effect bo wall defence {int(needs) - 2:+}", "attack bo", faces, "2")["prompt"]
            assert prompt.get("dice") == (damage and f"{damage}d10"), case
        roll = next(e.roll for e in reversed(events(table)) if e.roll and e.roll.roller == "ada")
        assert (roll.value, roll.total) == (int(worth), int(total)), case
