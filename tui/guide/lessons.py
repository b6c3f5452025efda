"""What the guided fight teaches. A lesson is learnt when the fight's steps show it done, in whatever order."""

from collections.abc import Callable
from typing import NamedTuple

from encounters.saves.steps import OVERRIDE, ROLL, TURN, UNDO, Step
from systems.core.state.fighter import UP
from systems.core.wording.language import N_, _
from tui.keymap import shown_key
from tui.screens.fight import FightScreen
from tui.widgets.answering import Answer

#: Stands on both sides of what is to be pressed or typed.
MARK = "\0"


class Lesson(NamedTuple):
    name: str
    done_by: Callable[[Step], bool]
    #: What to say, given all that is on the screen.
    words: Callable[[FightScreen], str]


def _lit(text: str) -> str:
    return MARK + text + MARK


def _keys(screen: FightScreen, *names: str) -> dict[str, str]:
    """As the settings have them. A name that is no id of the keymap is a key of its own."""
    keys = screen.fracas.keymap.keys
    return {name: _lit(shown_key(keys.get(name, name))) for name in names}


def _has_turn(step: Step) -> bool:
    return any(entry.kind == TURN for entry in step.entries())


def _has_typed_dice(step: Step) -> bool:
    kinds = [entry.kind for entry in step.entries()]
    answers = step.command.split(" / ")[kinds[:1] != [ROLL] :]
    return ROLL in kinds and any(character.isdigit() for answer in answers for character in answer)


def _has_move(step: Step) -> bool:
    return any(entry.text.startswith(("move ", "run ", "place ")) for entry in step.entries())


def _has_effect(step: Step) -> bool:
    return any(entry.kind == OVERRIDE and entry.text.startswith("effect ") for entry in step.entries())


def _asked(screen: FightScreen) -> str:
    return screen.view.prompt.actor_name if screen.view.prompt else ""


def _rolling(screen: FightScreen) -> bool:
    return screen.question.dice_field is not None


def _play_on(screen: FightScreen) -> str:
    return _("Press {enter} to play on. The next lesson comes in a moment.", **_keys(screen, "enter"))


def _enter(screen: FightScreen) -> str:
    return _(
        "You are the GM. The box below asks what {name} does, and its cursor is on a sound choice. "
        "Press {enter} to take it.",
        name=_asked(screen),
        **_keys(screen, "enter"),
    )


def _dice(screen: FightScreen) -> str:
    prompt, keys = screen.view.prompt, _keys(screen, "enter", "menu")
    if prompt and _rolling(screen):
        return _(
            "Roll {dice} on the table, or make a number up. Type it without the bonus, then press {enter}.",
            dice=prompt.dice,
            **keys,
        )
    if screen.table.roller.rolls_all:
        return _("Fracas is rolling all the dice. Press {menu} and pick “Players roll real dice”.", **keys)
    if not (prompt and prompt.player):
        return _play_on(screen)
    return _(
        "The log shows the dice that Fracas rolled. {name} has a player, who rolls real ones. Press {enter} to attack.",
        name=_asked(screen),
        **keys,
    )


def _move(screen: FightScreen) -> str:
    panel = screen.question.panel
    if _rolling(screen):
        return _("One more roll: type it, or press {enter} alone to let Fracas roll.", **_keys(screen, "enter"))
    entries = panel.entries if isinstance(panel, Answer) else []
    steps = [entry for entry in entries if entry.option.is_step and entry.key]
    if not steps:
        return _play_on(screen)
    return _(
        "The map shows who stands where. Press {key} to move {name}, or click a zone. "
        "A short move is free: the turn goes on.",
        key=_lit(steps[0].key),
        name=_asked(screen),
    )


def _effect(screen: FightScreen) -> str:
    keys, card = _keys(screen, "enter", "effect", "left", "right"), screen.lineup.card()
    if screen.line.is_open:
        return _(
            "After the name, type what it is and does, such as {example}, then press {enter}.",
            example=_lit(_("burning takes 1d6")),
            **keys,
        )
    foes = [each for each in screen.view.cards if not each.player and each.status == UP]
    if card and (card in foes or not foes):
        return _("{name} is selected. Press {effect} to put on an effect.", name=card.name, **keys)
    return _(
        "A lantern is thrown! You can rule anything, at any time. Select {name} with {left} {right}.",
        name=foes[0].name if foes else "",
        **keys,
    )


def _undo(screen: FightScreen) -> str:
    return _(
        "Fracas now plays that effect by itself. Any mistake can be taken back: press {undo} to undo.",
        **_keys(screen, "undo"),
    )


LESSONS = (
    Lesson(N_("Enter"), _has_turn, _enter),
    Lesson(N_("Real dice"), _has_typed_dice, _dice),
    Lesson(N_("Moving"), _has_move, _move),
    Lesson(N_("An effect"), _has_effect, _effect),
    Lesson(N_("Undo"), lambda step: step.command == UNDO, _undo),
)


def words_for(screen: FightScreen, lesson: Lesson | None) -> str:
    """First, the way back from wherever the GM has gone instead. `lesson` is None once they are all learnt."""
    keys, panel = _keys(screen, "enter", "escape", "undo", "redo", "menu", "help", "quit"), screen.question.panel
    if screen.view.running:
        return _("Tactics are playing everyone. Any key stops them.")
    if screen.line.is_open and not (lesson and lesson.words is _effect and _begins_effect(screen)):
        return _("This is the command line. {enter} sends what you type, and {escape} closes it.", **keys)
    if screen.view.winner and lesson:
        return _("The fight is over already. Press {undo} to go back into it, or {quit} to leave.", **keys)
    if screen.view.winner:
        return _(
            "That was a whole fight, and it saved itself. Press {quit} to leave, then pick another or make your own.",
            **keys,
        )
    if isinstance(panel, Answer) and (panel.twisting or panel.settled is not None) and not screen.line.is_open:
        return _("This is for a less usual attack. {escape} goes back.", **keys)
    if lesson:
        return lesson.words(screen)
    return _(
        "That is all you need. {redo} redoes, {menu} lists all that a GM can do, and {help} is help. "
        "Finish the fight with {enter}, or leave with {quit}.",
        **keys,
    )


def _begins_effect(screen: FightScreen) -> bool:
    return screen.line.text.startswith((screen.view.in_words("effect") + " ", "effect "))
