"""A line that answers the prompt: dice, a move, the suggestion, or a chain of those."""

import copy
import re
from contextlib import suppress

from encounters.commands.answer_words import ALL, RESULT, SAME, as_total, chain_parts, in_signs, unshifted
from encounters.sides import side_named
from encounters.table.chains import ChainLimit
from encounters.table.draft import Draft
from encounters.table.offers import Offer
from encounters.table.roll_call import declared_again, last_declarations
from encounters.table.suggestions import GO, note_choice
from encounters.table.table import Table, TableCommand
from encounters.views.prompts import ROLL_THEM
from encounters.views.viewer import Sight, Viewer
from systems.core.dice.faces import AZERTY_DIGITS, read_throw
from systems.core.errors import Illegal, Malformed, Refused
from systems.core.play.action import Action
from systems.core.play.machine import Over
from systems.core.play.movement import Go
from systems.core.play.prompts import Choice, Move, Roll
from systems.core.play.words import Words, quote
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import N_, _


def answer(table: Table, line: str, viewer: Viewer) -> str | None:
    """Play the line as one step. The reply names the answers that were left over."""
    draft = table.draft()
    parts = chain_parts(line)
    if len(parts) > 1 and _is_one_move(draft, viewer, line):
        parts = [line]
    if len(parts) > 1 and not all(parts):
        raise Malformed(_("An answer is missing beside a “/”."))
    reach, answering = ChainLimit(draft), _Answering(table, draft, viewer, chained=len(parts) > 1)
    given = [answering.give(parts.pop(0))]
    while parts and reach.goes_on() and answering.sight.plays(draft.run.prompt.actor):
        try:
            given.append(answering.give(parts[0]))
        except Refused as refusal:
            reason = _("Answer {number}, “{text}”: {why}", number=len(given) + 1, text=parts[0][:40], why=refusal)
            raise type(refusal)(reason) from None
        del parts[0]
    table.commit(draft, " / ".join(given), viewer.player)
    return _("Not asked for, so dropped: {answers}", answers=" / ".join(parts)) if parts else None


def _is_one_move(draft: Draft, viewer: Viewer, line: str) -> bool:
    """The game reads the slashes itself, as `act` does."""
    prompt, words = draft.run.prompt, Sight(viewer, draft.fight).words(line)
    words.accept(ALL)
    with suppress(Refused):
        return isinstance(prompt, Choice) and bool(prompt.read(words))
    return False


class _Answering:
    """Gives a draft one answer after another. Each method returns the answer in canonical words."""

    def __init__(self, table: Table, draft: Draft, viewer: Viewer, chained: bool) -> None:
        self.table, self.draft, self.viewer, self.chained = table, draft, viewer, chained

    @property
    def sight(self) -> Sight:
        return Sight(self.viewer, self.draft.fight)

    def give(self, text: str) -> str:
        prompt, words = self.draft.run.prompt, self.sight.words(text)
        if isinstance(prompt, Roll):
            return self._throw(prompt, words)
        assert isinstance(prompt, Choice)
        if not words:
            return self._move(prompt.default())
        if self.chained and prompt.is_declaration and words.sees_number():
            words = self.sight.words(f"{prompt.kind} {text}")
        if words.accept(ALL):
            return self._for_copies(prompt, words)
        if _says(prompt, words, GO):
            return self._move(self.draft.suggestion())
        if prompt.is_declaration and _says(prompt, words, SAME):
            return self._as_last_round()
        move = prompt.read(words)
        note_choice(self.draft.run, self.draft.orders, self.table.chance, move)
        return self._move(move)

    def _require_own_dice(self, fighter: Fighter) -> None:
        if self.viewer.player:
            self.table.roller.require_own_dice(fighter)

    def _move(self, move: Move) -> str:
        if move.settled is not None:
            self._require_own_dice(self.draft.run.prompt.actor)
        self.draft.move(move)
        return move.command()

    def _throw(self, roll: Roll, words: Words) -> str:
        draft, text = self.draft, words.line
        if not words or (len(words) == 1 and words.sees(ROLL_THEM, GO)):
            draft.throw(draft.roll(roll))
            return ROLL_THEM
        self._require_own_dice(roll.actor)
        if words.accept(RESULT):
            text = as_total(draft.fight, roll, words)
        elif unshifted(text) and not in_signs(roll, text):
            text = text.translate(AZERTY_DIGITS)
        if self.chained and len(roll.dice.sides) > 1 and re.fullmatch("[-−]?[0-9]+", text):
            text = f"total {text}"
        draft.throw(read_throw(roll.dice, text))
        return draft.entries[-1].text

    def _for_copies(self, prompt: Choice, words: Words) -> str:
        draft = self.draft
        if _says(prompt, words, GO):
            move, lines, command = draft.suggestion(), [GO], GO
        else:
            moves = self._dealt_out(prompt, words)
            move, lines = moves[0], [each.command() for each in (*moves[1:], moves[0])]
            if isinstance(move, Go) and move.is_step:
                # A step leaves the turn, so the copies take theirs at once, and each is then asked as usual.
                return self._move(Go(move.verb, move.detail, together=True))
            others = move.also or tuple(each.target for each in moves[1:])
            command = lines[0] if len(moves) == 1 else _aimed(move, others).command()
        if prompt.actor and prompt.actor.group:
            copies = (f for f in draft.fight.fighters.values() if f.group == prompt.actor.group)
            if not self.viewer.is_gm and any(each.player != self.viewer.player for each in copies):
                raise Illegal(_("Not all of these copies are yours to play."))
            draft.orders.for_copies = [*draft.copies_at(prompt), *lines]
            command = f"{ALL} {command}"
        self._move(move)
        return command

    def _dealt_out(self, prompt: Choice, words: Words) -> list[Move]:
        """The game's own reading, or else one attack for each of several targets, or for each of a side."""
        sight, again = self.sight, self.sight.words(words.line)
        try:
            return [prompt.read(words)]
        except Refused:
            if not (isinstance(prompt, Action) and again.accept(ALL) and again.accept("attack")):
                raise
            side = None
            with suppress(Refused):
                side = side_named(again.peek(), sight.names.values())
            if side:
                again.word()
            targets = (
                [f for f in sight.names.values() if f.side == side and f.status == UP and not (f.hidden or f.hazard)]
                if side
                else again.fighters()
            )
            if len(targets) < (1 if side else 2):
                raise
        rest = again.rest()
        return [prompt.read(sight.words(f"attack {quote(sight.id_of(target))} {rest}")) for target in targets]

    def _as_last_round(self) -> str:
        draft, lines = self.draft, last_declarations(self.draft.history)
        if draft.fight.round == 1 or not lines:
            raise Illegal(_("Nobody declared in the last round. Give each one's number, as in: 2 / 1 / 1"))
        reach = ChainLimit(draft)
        while True:
            prompt = draft.run.prompt
            assert isinstance(prompt, Choice)
            line = lines.get(prompt.actor.id)
            draft.move(declared_again(prompt, line) if line else prompt.default())
            if not (reach.goes_on() and self.sight.plays(draft.run.prompt.actor)):
                return SAME


def _aimed(move: Move, also: tuple[object, ...]) -> Move:
    twin = copy.copy(move)
    twin.also = also
    return twin


def _says(prompt: Choice, words: Words, word: str) -> bool:
    """The rest of the line is this word, which the game has no use of its own for."""
    if not words.sees(word) or words.sees(*prompt.verbs()):
        return False
    words.accept(word)
    words.end()
    return True


def take_offer(table: Table, offer: Offer, command: str, viewer: Viewer) -> None:
    if command == offer.point.entry.text:
        raise Illegal(_("Play has already gone on that way."))
    with table.overruling(offer.point, command, viewer.player) as draft:
        draft.feed(offer.point.entry._replace(text=command))


def fight_is_over(advice: str = "") -> Illegal:
    message = _("The fight is over. “continue” plays on, and “next FILE” starts another. {hint}", hint=advice)
    return Illegal(message.strip())


def not_your_move() -> Illegal:
    return Illegal(_("It is not your move. “help” lists what you can do meanwhile."))


def _require_move(table: Table, viewer: Viewer) -> None:
    if isinstance(table.run.prompt, Over):
        raise fight_is_over()
    if not Sight(viewer, table.fight).plays(table.run.prompt.actor):
        raise not_your_move()


def go(table: Table, words: Words, viewer: Viewer) -> str | None:
    offer = table.offer()
    if offer and table.view(viewer).suggested_offer and (move := table.suggestion(offer.choice)):
        if words:
            raise Illegal(_("“go” would spend a point on the last result. Give it by itself."))
        take_offer(table, offer, move.command(), viewer)
        return None
    _require_move(table, viewer)
    return answer(table, words.line, viewer)


def same(table: Table, words: Words, viewer: Viewer) -> str | None:
    _require_move(table, viewer)
    if not table.run.prompt.is_declaration:
        raise Illegal(_("“same” answers a declaration, and none is being asked for."))
    return answer(table, words.line, viewer)


def result(table: Table, words: Words, viewer: Viewer) -> str | None:
    _require_move(table, viewer)
    if not isinstance(table.run.prompt, Roll):
        raise Illegal(_("“result” answers a roll, and none is being asked for."))
    return answer(table, words.line, viewer)


COMMANDS = (
    TableCommand("result N", N_("At a roll: the final figure, modifiers included."), result, True, plays=True),
    TableCommand(GO, N_("Play the suggestion: what this fighter's tactics would do now."), go, True, plays=True),
    TableCommand(SAME, N_("Everyone still to declare does as in the last round."), same, True, plays=True),
)
