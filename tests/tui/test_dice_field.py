import pytest

from tests.encounters.table.test_dice import duel
from tests.playing import combatant, play, table_from
from tests.tui.screens import playing
from tui.widgets.dice_field import DiceField


@pytest.mark.parametrize(
    ("damage", "keys", "advice", "dealt"),
    [("1d6!", ("6", "space", "3"), "extra dice too", 9), ("4dF+5", "+-0+", "+, - or 0", 6)],
)
async def test_the_dice_field_takes_extra_dice_and_signs(damage, keys, advice, dealt):
    table = table_from(duel(damage), dice="ask")
    play(table, "attack orc")
    async with playing(table) as gm:
        assert advice in gm.text
        await gm.press(*keys, "enter")
        assert combatant(table, "orc")["damage"] == dealt


@pytest.mark.parametrize(
    ("asked", "keys", "typed"), [("1d8", "154", "4"), ("1d20", "2215", "15"), ("1d100", "100", "100")]
)
def test_after_a_face_that_the_die_has_not_the_next_digit_starts_again(asked, keys, typed):
    field = DiceField(asked)
    for key in keys:
        field.press(key)
    assert field.typed == typed
