"""What a player finds on their own screen."""

from encounters.views.viewer import GM, Viewer
from tests.encounters.remote.test_offer_watch import missed
from tests.playing import play, table_from
from tests.tui.screens import playing, showing
from tui.screens.fight import FightScreen

ANA = Viewer("ana", remote=True)
CROWD = (
    'system = "generic"\n[[combatant]]\nname = "Mara"\nplayer = "ana"\npin = 50\nweapons = [{ name = "halberd" }]\n'
    + "".join(
        f'[[combatant]]\nname = "Foe{letter}"\npin = {90 - 5 * index}\n'
        for index, letter in enumerate("ABCDEFGHIJKLMNOP")
    )
)


async def test_their_own_card_stays_first_and_their_sheet_is_one_key_away():
    table = table_from(CROWD)
    async with playing(table, viewer=ANA) as screen:
        for _look in range(3):
            top, cards = screen.text.splitlines()[:2]
            assert "You are Mara" in top
            assert "Mara" in cards[22:51] and " you " in cards[22:51]
            play(table, *["pass"] * 5)
            await screen.settle()
        await screen.press("i")
        assert "halberd" in screen.text


async def test_the_gms_first_enter_waits_for_a_player_who_may_spend_a_point():
    host = missed()
    async with showing(lambda: FightScreen(host.table, GM, host)) as screen:
        await screen.press("enter")
        assert "ana may still spend a point" in screen.text and host.table.offer()
        await screen.press("enter")
        assert "ana can no longer take" in screen.text
