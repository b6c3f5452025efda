import pytest

from tests.encounters.table.test_dice import duel
from tests.playing import combatant, play, table_from
from tests.tui.screens import playing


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
