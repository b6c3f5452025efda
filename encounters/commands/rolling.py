"""The table's dice: a free roll, and who rolls."""

from encounters import wording
from encounters.party.memory import PARTY
from encounters.saves.steps import Step
from encounters.table.answerers import DICE_MODES
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.dice.notation import parse_dice
from systems.core.dice.working import word_throw
from systems.core.errors import Illegal, Malformed
from systems.core.play.prompts import Roll
from systems.core.play.words import Words
from systems.core.wording.language import N_, _
from systems.registry import game_notation


def roll(table: Table, words: Words, viewer: Viewer) -> None:
    secret = viewer.is_gm and words.accept("secret")
    if not words:
        raise Malformed(_("No roll is awaited. For a free roll, give its dice: roll 2d6+1"))
    dice = parse_dice(words.rest(), game_notation)
    draft = table.draft()
    throw = draft.roll(Roll(None, "free", dice))
    text = f"{dice}: {word_throw(throw)} = {throw.total}"
    if viewer.is_gm:
        draft.fight.tell(wording.SECRET_ROLL if secret else wording.GM_ROLL, text=text)
    else:
        draft.fight.tell(wording.FREE_ROLL, label=viewer.player, text=text)
    table.commit(draft, words.canonical, viewer.player)


def is_free_roll(step: Step) -> bool:
    codes = [event.code for event in step.events()[:1]]
    return any(kind.code in codes for kind in (wording.SECRET_ROLL, wording.GM_ROLL, wording.FREE_ROLL))


def rolls(table: Table, words: Words, viewer: Viewer) -> str:
    if viewer.is_gm:
        mode = words.choice((*DICE_MODES, "choice"))
        words.end()
        settings = {"dice": table.roller.mode, "choice": True} if mode == "choice" else {"dice": mode}
        settings |= {PARTY: table.settings[PARTY]} if PARTY in table.settings else {}
    else:
        mode = words.choice(("own", "table"))
        words.end()
        if not table.settings.get("choice"):
            raise Illegal(_("The GM has not left that to the players. They can, with “rolls choice”."))
        settings = {**table.settings, f"dice:{viewer.player}": mode}
    if settings != table.history.settings or settings != table.settings:
        table.configure(settings, words.canonical)
    return _(_DICE_SETTINGS[mode])


_DICE_SETTINGS = {
    "auto": N_("From now on, Fracas rolls all the dice."),
    "ask": N_("From now on, every roll is asked for."),
    "players": N_("From now on, players roll their own dice."),
    "choice": N_("Each player may now choose, with “rolls own” or “rolls table”."),
    "own": N_("From now on, you roll your own dice."),
    "table": N_("From now on, Fracas rolls for you."),
}
COMMANDS = (
    TableCommand("roll [secret] DICE", N_("Roll any dice."), roll, for_players=True, plays=True),
    TableCommand("rolls auto|ask|players|choice|own|table", N_("Say who rolls the dice."), rolls, for_players=True),
)
