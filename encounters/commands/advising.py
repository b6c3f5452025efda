"""`advise`: the best answers to the prompt. It only reads the table."""

from encounters.overrides.catalogue import overrides_of
from encounters.table.lookahead.advice import Advice, advice_at, choice_at
from encounters.table.lookahead.words import AnswerView, answers_in_words, estimate, heading, verdict
from encounters.table.table import Table, TableCommand
from encounters.views.as_json import Reply
from encounters.views.viewer import Sight, Viewer
from systems.core.play.prompts import Choice
from systems.core.play.words import Words
from systems.core.wording.language import N_, _
from systems.core.wording.spelling import recognise


def advise(table: Table, words: Words, viewer: Viewer) -> Reply:
    words.end()
    return advice_in_lines(advice_at(table.run, suggested=suggested_at(table)), table, viewer)


def suggested_at(table: Table) -> str:
    """The line that advice starts from. Raises `Refused` if there is nothing to advise on."""
    move = table.suggestion(choice_at(table.run))
    assert move
    return move.command()


def advice_in_lines(advice: Advice, table: Table, viewer: Viewer) -> Reply:
    choice, sight = choice_at(table.run), Sight(viewer, table.fight, table.history.from_file)
    answers = answers_in_words(advice, choice, sight)
    reply = Reply("\n".join([heading(choice, sight), *(_line(answer, sight) for answer in answers), verdict(advice)]))
    reply.fields = {"advice": [answer._asdict() | {"wins": round(answer.wins, 4)} for answer in answers]}
    return reply


def asks_for_advice(table: Table, line: str) -> bool:
    """For a screen or a host, which must not wait. A game's own command or answer of that name is no such line."""
    prompt, system = table.run.prompt, table.fight.system
    word = recognise(line.strip(), ("advise",), system.name)
    return bool(
        word and word not in overrides_of(system) and not (isinstance(prompt, Choice) and word in prompt.verbs())
    )


def _line(answer: AnswerView, sight: Sight) -> str:
    line = f"{estimate(answer.wins):>7} {'≈' if answer.close else ' '} {sight.in_words(answer.command)}"
    return f"{line} ({_('suggested')})" if answer.usual else line


COMMANDS = (TableCommand("advise", N_("The best answers to this prompt, with the party's chance after each."), advise),)
