"""Answers given for later: by tactics, ahead of a prompt, or once and for all. And the table's dice."""

from collections.abc import Iterable

from encounters import wording
from encounters.party.memory import PARTY
from encounters.saves.steps import Step
from encounters.table.answerers import DICE_MODES
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.dice.faces import read_throw, write_throw
from systems.core.dice.notation import parse_dice
from systems.core.dice.working import word_throw
from systems.core.errors import Illegal, Malformed
from systems.core.play.prompts import Roll
from systems.core.play.words import Words
from systems.core.state.fighter import Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import fold, listed
from systems.registry import game_notation


def _fighters_or_side(words: Words) -> list[Fighter]:
    everyone = list(words.names.values())
    if fold(words.peek()) not in words.names:
        if words.accept("all"):
            return everyone
        if side := words.accept(*{fighter.side for fighter in everyone}):
            return [fighter for fighter in everyone if fighter.side == side]
    return words.fighters()


def auto(table: Table, words: Words, viewer: Viewer) -> None:
    fighters = _fighters_or_side(words)
    words.end()
    draft = table.draft()
    draft.orders.auto = list(dict.fromkeys([*draft.orders.auto, *(fighter.id for fighter in fighters)]))
    draft.orders.auto_until = draft.fight.round + draft.fight.rules.round_cap - 1
    draft.fight.tell(wording.AUTO, text=listed((fighter.name for fighter in fighters), 6))
    table.commit(draft, words.canonical)


def manual(table: Table, words: Words, viewer: Viewer) -> None:
    released = {fighter.id for fighter in (_fighters_or_side(words) if words else words.names.values())}
    words.end()
    draft = table.draft()
    if not released.intersection(draft.orders.auto):
        raise Illegal(_("Tactics are not playing them."))
    draft.orders.auto = [key for key in draft.orders.auto if key not in released]
    draft.fight.tell(wording.MANUAL)
    table.commit(draft, words.canonical)


def _subjects(words: Words, answers: tuple[str, ...]) -> list[Fighter]:
    """The fighters named, or a player's only one."""
    own = [fighter for fighter in words.names.values() if fighter.player == words.player]
    named = any(fold(key).startswith(fold(words.peek()).removesuffix("*")) for key in words.names)
    answers_at_once = words.sees(*{answer.split()[0] for answer in answers})
    if len(own) == 1 and (len(words) == 1 or not named or answers_at_once):
        return own
    if answers_at_once and not named:
        raise Malformed(_("Say whose answer it is: put the fighter's name before “{word}”.", word=words.peek()))
    fighters: list[Fighter] = words.fighters(leave=1)
    if other := next((f for f in fighters if words.player not in (None, f.player)), None):
        raise Illegal(_("{name} is not yours to play.", name=other.known_as))
    return fighters


def _known_answer(words: Words, answers: tuple[str, ...]) -> str:
    verb = words.choice(list(dict.fromkeys(answer.split()[0] for answer in answers)))
    details = [answer.split()[1] for answer in answers if answer.startswith(verb + " ")]
    return f"{verb} {words.choice(details)}" if details else verb


def _initiative(table: Table, fighter: Fighter, typed: str) -> str:
    throw = read_throw(table.fight.system.initiative_dice(table.fight, fighter), typed)
    if not table.asks_for_dice(fighter):
        raise Illegal(_("The table rolls for {name}, so there are no dice to give.", name=fighter.known_as))
    return f"initiative {write_throw(throw)}"


def _in_place_of_its_kind(line: str, lines: Iterable[str]) -> list[str]:
    return [line, *(other for other in lines if other.split()[0] != line.split()[0])]


def ahead(table: Table, words: Words, viewer: Viewer) -> None:
    answers = ("initiative", *table.fight.system.standing_answers)
    fighters = _subjects(words, answers)
    answer = _known_answer(words, answers)
    if answer == "initiative" and not words:
        raise Malformed(_("A word is missing at the end of the line."))
    typed = words.rest() if answer == "initiative" else ""
    words.end()
    draft = table.draft()
    for fighter in fighters:
        line = _initiative(table, fighter, typed) if answer == "initiative" else answer
        draft.orders.ahead[fighter.id] = _in_place_of_its_kind(line, draft.orders.ahead.get(fighter.id, ()))
        draft.fight.tell(wording.AHEAD, fighter, text=line)
    table.commit(draft, words.canonical, viewer.player)


def always(table: Table, words: Words, viewer: Viewer) -> None:
    answers = (*table.fight.system.standing_answers, "ask")
    fighters = _subjects(words, answers)
    line = _known_answer(words, answers)
    words.end()
    draft = table.draft()
    for fighter in fighters:
        others = draft.orders.standing.pop(fighter.id, ())
        if line != "ask":
            draft.orders.standing[fighter.id] = _in_place_of_its_kind(line, others)
        draft.fight.tell(wording.NOT_STANDING if line == "ask" else wording.STANDING, fighter, text=line)
    table.commit(draft, words.canonical, viewer.player)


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
    TableCommand("auto NAME|SIDE|all", N_("Let tactics play a fighter or a side."), auto, plays=True),
    TableCommand("manual [NAME|SIDE]", N_("Take them back from tactics."), manual, plays=True),
    TableCommand("roll [secret] DICE", N_("Roll any dice."), roll, for_players=True, plays=True),
    TableCommand("rolls auto|ask|players|choice|own|table", N_("Say who rolls the dice."), rolls, for_players=True),
    TableCommand(
        "ahead [NAME] ANSWER",
        N_("Answer before being asked, as in: ahead initiative 7"),
        ahead,
        for_players=True,
        plays=True,
    ),
    TableCommand(
        "always [NAME] ANSWER|ask",
        N_("Set a standing answer, or go back to being asked."),
        always,
        for_players=True,
        plays=True,
    ),
)
