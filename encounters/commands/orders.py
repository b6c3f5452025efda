"""Answers given for later: by tactics, ahead of a prompt, or once and for all."""

from collections.abc import Iterable
from typing import NamedTuple

from encounters import wording
from encounters.table.table import Table, TableCommand
from encounters.views.view import View
from encounters.views.viewer import Viewer
from systems.core.dice.faces import read_throw, write_throw
from systems.core.errors import Illegal, Malformed, Unfinished
from systems.core.play.prompts import DECLARE
from systems.core.play.purposes import Purpose
from systems.core.play.words import Words, quote
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import fold, listed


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
    table.roller.require_own_dice(fighter)
    return f"initiative {write_throw(throw)}"


def _in_place_of_its_kind(line: str, lines: Iterable[str]) -> list[str]:
    return [line, *(other for other in lines if other.split()[0] != line.split()[0])]


def ahead(table: Table, words: Words, viewer: Viewer) -> None:
    answers = ("initiative", *table.fight.system.standing_answers)
    fighters = _subjects(words, answers)
    answer = _known_answer(words, answers)
    if answer == "initiative" and not words:
        raise Unfinished(_("A word is missing at the end of the line."))
    typed = words.rest() if answer == "initiative" else ""
    words.end()
    draft = table.draft()
    for fighter in fighters:
        line = _initiative(table, fighter, typed) if answer == "initiative" else answer
        draft.orders.ahead[fighter.id] = _in_place_of_its_kind(line, draft.orders.ahead.get(fighter.id, ()))
        draft.fight.tell(wording.AHEAD, fighter, text=line)
    table.commit(draft, words.canonical, viewer.player)


class EarlyAnswer(NamedTuple):
    is_initiative: bool
    #: The `ahead` line, up to what the player has to choose.
    beginning: str


def early_answer(table: Table, view: View) -> EarlyAnswer | None:
    """While others roll initiative or declare: for the first of this player's fighters to be asked later."""
    fight, orders, prompt = table.fight, table.orders, view.prompt
    if prompt is None or not (prompt.is_initiative or prompt.is_declaration):
        return None
    if prompt.is_initiative:
        since = fight.round if fight.system.rerolls_initiative(fight) else 1
        later = [f for f in fight.fighters.values() if f.rolled < since and not f.pinned and table.asks_for_dice(f)]
    else:
        later = [fight.fighters[key] for key in fight.queue]
    verb = Purpose.INITIATIVE if prompt.is_initiative else DECLARE
    for fighter in later:
        given = [*orders.ahead.get(fighter.id, ()), *orders.standing.get(fighter.id, ())]
        if (
            fighter.player == view.viewer.player
            and fighter.status == UP
            and all(line.split()[0] != verb for line in given)
        ):
            return EarlyAnswer(prompt.is_initiative, f"ahead {quote(fighter.id)} {verb} ")
    return None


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


COMMANDS = (
    TableCommand("auto NAME|SIDE|all", N_("Let tactics play a fighter or a side."), auto, plays=True),
    TableCommand("manual [NAME|SIDE]", N_("Take them back from tactics."), manual, plays=True),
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
