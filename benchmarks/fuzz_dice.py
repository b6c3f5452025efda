"""Throw random text at the dice notation and at typed-in faces. Anything but a refusal is a finding.

    python benchmarks/fuzz_dice.py [SECONDS] [SEED]

Whatever is read must print as text that reads back the same, and roll within its own bounds.
"""

import sys
import time
from contextlib import suppress
from random import Random

from systems.core.dice.faces import read_throw, write_throw
from systems.core.dice.notation import parse_dice
from systems.core.errors import Refused
from systems.registry import game_notation

PIECES = [
    *"0123456789" * 3,
    *"ddddDD+++--−%khl  ,.*()²٣\x1b",
    "kh",
    "kl",
    "fw",
    *("d6", "d6", "dF", "dl", "r1", "!", ">=", "<", "/2", "*3", "(", ")", "[fire]", "[cold]"),
    "00",
    "1000",
    "total ",
    "fumble",
    "dice ",
]


def text(rng: Random) -> str:
    return "".join(rng.choices(PIECES, k=rng.randint(0, 9)))


def try_one(rng: Random) -> bool:
    written = text(rng)
    try:
        dice = parse_dice(written, game_notation)
    except Refused:
        return False
    assert str(parse_dice(str(dice), game_notation)) == str(dice), written
    throw = dice.roll(rng.choice)
    assert dice.bounds[0] <= throw.value <= dice.bounds[1], written
    assert read_throw(dice, write_throw(throw)).total == throw.total, written
    with suppress(Refused):
        assert dice.can_be_worth(read_throw(dice, text(rng)).value) or dice.fumble is not None, written
    return True


if __name__ == "__main__":
    seconds, seed = int(next(iter(sys.argv[1:]), 60)), int(next(iter(sys.argv[2:]), 0))
    rng, end, results = Random(seed), time.monotonic() + seconds, [0, 0]
    while time.monotonic() < end:
        results[try_one(rng)] += 1
    print(f"{results[1]} read, {results[0]} refused")
