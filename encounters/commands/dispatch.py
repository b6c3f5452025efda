"""Decide what a line is (an answer, an override, a table command) and whether its sender may give it."""

import re
from functools import cache
from typing import NamedTuple

from encounters.commands import answers
from encounters.commands.answer_words import DICE_WORDS, is_answer
from encounters.commands.groups import grouped
from encounters.overrides.catalogue import overrides_of
from encounters.table.table import Table, TableCommand
from encounters.views.prompts import ROLL_THEM
from encounters.views.viewer import Sight, Viewer
from systems.core.errors import Illegal, Malformed
from systems.core.play.commands import Override
from systems.core.play.machine import Over
from systems.core.play.prompts import Choice
from systems.core.play.words import LONGEST_LINE, Words
from systems.core.wording.language import N_, _, command_word, language, originals, usage_in_words
from systems.core.wording.text import listed, nearest, printable, slug

_PROMPT_ID = re.compile(r"@([0-9]{1,9})(?:\s+|$)")


class AnswerHelp(NamedTuple):
    usage: str
    about: str


_ANSWERS = (
    AnswerHelp(
        "attack TARGET [with WEAPON] [+N|-N] [OPTION ...]",
        N_("Answer an action prompt. Every option is a command too."),
    ),
    AnswerHelp(
        "all attack TARGET[,TARGET]|SIDE",
        N_("The same answer for every copy yet to act, dealt out over the targets."),
    ),
    AnswerHelp("act TEXT", N_("Spend the turn on anything else, with a line in the log.")),
    AnswerHelp("use ABILITY [on NAME[,NAME]]", N_("Use a spell, a potion or another ability of the sheet.")),
    AnswerHelp("move ZONE", N_("On a map, take the turn's free step.")),
    AnswerHelp("run ZONE", N_("On a map, spend the action on a longer move.")),
    AnswerHelp("delay", N_("Step out of the order, and come back in later with “now”.")),
)


def commands_for(table: Table, viewer: Viewer) -> dict[str, Override | TableCommand]:
    """All that this viewer may type besides an answer."""
    overrides = overrides_of(table.fight.system)
    everything: tuple[Override | TableCommand, ...] = (
        *overrides.values(),
        *(command for command in _table_commands() if command.name not in overrides),
        *table.extra_commands.values(),
    )
    return {
        command.name: command
        for command in everything
        if command.about and (viewer.is_gm or (command.for_players and (viewer.player or command.run is explain)))
    }


def dispatch(table: Table, line: str, viewer: Viewer) -> str | None:
    if len(line) > LONGEST_LINE:
        raise Malformed(_("A line holds at most {most} characters.", most=LONGEST_LINE))
    line = printable(line).lstrip("\ufeff").strip()
    stale = None
    if numbered := _PROMPT_ID.match(line):
        view, number = table.view(viewer), int(numbered[1])
        late = _(
            "Prompt {number} is not the one being asked: it has been answered, or play has moved on.", number=number
        )
        if not view.prompt or view.prompt.id != number:
            raise Illegal(late)
        # A stalled view still shows its last prompt. An answer to it is late, and is told only that.
        stale = Illegal(late) if view.stalled else None
        line = line[numbered.end() :]
    sight, prompt = Sight(viewer, table.fight), table.run.prompt
    words = sight.words(line)
    may_answer = sight.plays(prompt.actor)
    if may_answer and is_answer(prompt, sight, line):
        return answers.answer(table, line, viewer)
    commands = commands_for(table, viewer)
    if name := words.sees(*commands):
        command = commands[name]
        if isinstance(command, TableCommand):
            if table.in_the_past and not command.plays:
                raise Illegal(_("A past line cannot become “{word}”.", word=words.peek()))
            words.accept(name)
            return command.run(table, words, viewer)
        draft = table.draft()
        draft.override(Sight(viewer, draft.fight).words(line))
        table.commit(draft, draft.entries[0].text, viewer.player)
        return None
    offer = table.offer()
    if offer and sight.plays(offer.choice.actor) and words.sees(*offer.choice.verbs()):
        move = offer.choice.read(Sight(viewer, offer.choice.fight).words(line))
        answers.take_offer(table, offer, move.command(), viewer)
        return None
    raise stale or _refusal(table, words, viewer, may_answer)


def _meant(word: str, context: str) -> str:
    """The English verb behind a word of the reader's language."""
    return word.lower() if language.get() == "en" else next(iter(originals(word, context)), word.lower())


def _refusal(table: Table, words: Words, viewer: Viewer, may_answer: bool) -> Illegal | Malformed:
    prompt, word = table.run.prompt, words.peek()[:40]
    if not viewer.is_gm and words.sees(*commands_for(table, Viewer(is_gm=True))):
        return Illegal(_("Only the GM may do that."))
    if not may_answer:
        return answers.not_your_move()
    if isinstance(prompt, Choice) and (reason := prompt.why_not(_meant(word, words.context))):
        return Illegal(reason)
    verbs = sorted(prompt.verbs()) if isinstance(prompt, Choice) else [*DICE_WORDS, ROLL_THEM]
    verbs = [command_word(verb, words.context) for verb in verbs]
    others = [command_word(name, words.context) for name in commands_for(table, viewer)]
    close = nearest(word, [*verbs, *others], cutoff=0.7)
    advice = _("Did you mean “{word}”?", word=close) if close else ""
    if isinstance(prompt, Over):
        return answers.fight_is_over(advice)
    advice = advice or _("Answer with {verbs}, or type “help”.", verbs=listed(verbs))
    return Malformed(_("“{word}” is not a command here. {hint}", word=word, hint=advice))


def help_entries(table: Table, viewer: Viewer) -> dict[str, tuple[str, str]]:
    """By name, how each answer and command is typed and what it does, in the reader's language."""
    entries = [
        *(_ANSWERS if viewer.is_gm or viewer.player else ()),
        *((command.usage, command.about) for command in commands_for(table, viewer).values()),
    ]
    return {usage.split()[0]: (usage_in_words(usage, table.fight.system.name), _(about)) for usage, about in entries}


def explain(table: Table, words: Words, viewer: Viewer) -> str:
    commands = help_entries(table, viewer)

    def explained(name: str) -> str:
        return "\n    ".join(commands[name])

    prompt = table.run.prompt
    if slug(words.peek()) in words.names and isinstance(prompt, Choice) and (reason := prompt.why_not("help")):
        raise Illegal(reason)
    if words:
        return explained(words.choice(commands))
    return "\n\n".join(
        "\n".join([f"— {title} —", *map(explained, names)]) for title, names in grouped(commands).items()
    )


@cache
def _table_commands() -> tuple[TableCommand, ...]:
    """Imported for the first line, so that the first paint need not wait for them."""
    from encounters.commands import adding, advising, amending, keeping, next_fight, orders, rewinding, rolling, saving

    modules = (answers, adding, rewinding, amending, orders, rolling, advising, next_fight, keeping, saving)
    helping = TableCommand("help [COMMAND]", N_("List the commands."), explain, for_players=True)
    return (*(command for module in modules for command in module.COMMANDS), helping)
