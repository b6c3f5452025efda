"""A live fight: the table's view on the panes, and keys turned into its commands."""

from textual import events
from textual.message import Message
from textual.timer import Timer

from encounters.commands.advising import asks_for_advice
from encounters.commands.answer_words import RESULT, SAME
from encounters.table.suggestions import GO
from encounters.table.table import Table
from encounters.views.event_words import Line
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from systems.core.play.words import quote
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.controls.text import Page
from tui.screens.fight_keys import FightKeys
from tui.screens.question import Question
from tui.screens.seated import Host, SeatedScreen
from tui.screens.typing_help import TypingHelp
from tui.widgets.answering import Answer
from tui.widgets.prompt import PromptPane

#: Seconds between rounds while tactics play everyone: time to read, and to interrupt.
_PACE = 0.7


class FightScreen(SeatedScreen):
    class Changed(Message, bubble=False):
        pass

    def __init__(self, table: Table, viewer: Viewer = GM, host: Host | None = None) -> None:
        self.prompt = PromptPane(self.press, self._choose)
        super().__init__(self.prompt, table, viewer, host)
        self.fixed_keys = FightKeys(self)
        self.line.complete = self._complete
        self.map.clicked = self._go_to
        self.map.dropped = self._place if self.sender.is_gm else None
        self.question = Question(self, self.fixed_keys.idle_hints)
        self.typing_help = TypingHelp(self)
        self.cards.spend = self.fixed_keys.spend
        self._stale = True
        self._timer: Timer | None = None
        #: The prompt that was showing when the command line opened, and its verbs.
        self._typing_at: tuple[int, set[str]] = (0, set())

    def on_mount(self) -> None:
        self.table.listeners.append(self._table_changed)
        self.fracas.tables.append(self.table)
        self.notices = [Line(notice, "notice") for notice in self.table.notices] if self.viewer == GM else []
        self._catch_up()
        self.paint()

    def on_unmount(self) -> None:
        if self._table_changed in self.table.listeners:
            self.table.listeners.remove(self._table_changed)

    def object_to_exit(self) -> bool:
        """Ctrl+C drops the line being typed, or asks first if leaving would lose something."""
        if self.line.is_open:
            self.press("escape")
            return True
        return self.fixed_keys.doubt_leaving()

    def on_screen_resume(self) -> None:
        """A menu has closed, and may have done something."""
        if hasattr(self, "view"):
            self.paint()

    def _table_changed(self) -> None:
        # This runs in the sender's context, where `self.app` is another app: only a message is safe.
        if not self._stale:
            self._stale = True
            self.post_message(self.Changed())

    def on_fight_screen_changed(self) -> None:
        if self._stale:
            self._catch_up()
            self.paint()

    def _catch_up(self) -> None:
        self._stale = False
        view = self.table.view(self.viewer)
        self.show_view(view, self.host.status(self.viewer) if self.host else "")
        if self.question.catch_up():
            self.log_pane.to_end()
            self.lineup.follow(view.prompt.actor if view.prompt else None, self.question.aimed_at)
            if self.question.panel and self.viewer.remote and not self.viewer.is_gm:
                self.app.bell()
        if self.table.running and not self.viewer.remote and self._timer is None:
            self._timer = self.set_timer(_PACE, self._play_on)

    def ask_afresh(self) -> None:
        self.question = Question(self, self.fixed_keys.idle_hints)
        self._catch_up()

    def _play_on(self) -> None:
        self._timer = None
        try:
            if self.table.running:
                self.table.play_on()
        except Refused as bad_save:
            self.fracas.fail(str(bad_save))

    def _go_to(self, zone: str) -> None:
        """A click on a zone: the step while there is one, and then the run."""
        panel, self.notices = self.question.panel, []
        ways = [option for option in panel.prompt.options if option.is_go] if isinstance(panel, Answer) else []
        if way := max(ways, key=lambda way: way.is_step, default=None):
            self.answer(f"{way.verb} {quote(zone)}")
        elif self.sender.is_gm:
            self.notices = [Line(_("Nobody can move just now. Drag a fighter to put it in a zone."), "hint")]
        self.paint()

    def _place(self, fighter: str, zone: str) -> None:
        self.send(f"place {quote(fighter)} {quote(zone)}")
        self.paint()

    def paint(self) -> None:
        self.map.aimed = panel.entry.option.zone if isinstance(panel := self.question.panel, Answer) else ""
        super().paint()
        view, question = self.view, self.question
        asked = view.prompt.player if view.prompt and self.viewer.is_gm else ""
        self.prompt.answering = asked if self.host and self.host.is_connected(asked) else ""
        actor = view.prompt.actor if view.prompt and self.map_in_place_of_cards else None
        self.prompt.card = card if actor and (card := self.lineup.card(actor)) and not card.hazard else None
        self.prompt.show(view, question.panel, question.offers, question.hints(), question.offer_in_hand)
        self.line.show(self.fixed_keys.hints(answering=bool(question.panel)))
        warning = [Line(view.warning, "warning")] if view.warning else []
        notices, picks = (self.notices, []) if self.notices else (self.typing_help.lines(), self.typing_help.rows())
        self.log_pane.show(view.log, [*warning, *notices], picks)

    def right_now(self) -> Page:
        return self.question.right_now()

    def selection_changed(self) -> None:
        self.question.aim_at(self.lineup.selected)
        self.paint()

    def press(self, key: str) -> None:
        self.notices = []
        backs_out = key == "escape" and not self._board.has_class("-log")
        if self.line.is_open:
            self._type(key)
        elif self.table.running and self.sender.is_gm:
            self.send("manual")
        elif self.question.press(key) or (backs_out and self.question.back_out()):
            pass
        elif key in ("left", "right"):
            self.lineup.step(1 if key == "right" else -1)
        elif not self.browse(key):
            self.fixed_keys.press(key)
        self.paint()

    def on_paste(self, event: events.Paste) -> None:
        """Numbers go into the dice field. Anything else pasted there opens the command line, to be read as typed."""
        field = self.question.dice_field
        if field and not self.line.is_open:
            event.prevent_default()
            if not field.paste(event.text):
                self.begin_typing(printable(" ".join(event.text.split())))
            self.paint()

    def _choose(self, index: int) -> None:
        self.notices = []
        self.question.choose(index)
        self.paint()

    def answer(self, line: str) -> None:
        """Name the prompt, so that nothing is answered that this screen has not shown."""
        prompt = self.view.prompt
        ends_offers = self.viewer.is_gm and prompt and prompt.choice and prompt.choice.opens_turn
        if ends_offers and self.host and (objection := self.host.objection()):
            self.notices = [Line(objection, "notice")]
            return
        self.send(f"@{prompt.id} {line}" if prompt and self.sender == self.viewer else line)

    def send(self, line: str) -> bool:
        if self.viewer.is_gm and asks_for_advice(self.table, line):
            self.fixed_keys.run("advise")
            return True
        stale, self._stale = self._stale, True  # It catches up below, so the table need not send it a message.
        try:
            reply = self.table.submit(line, self.sender)
        except Refused as refusal:
            self._stale = stale
            text = str(refusal) if self.sender == self.viewer else _("The GM's line was refused.")
            self.notices = [Line("✗ " + part, "warning") for part in text.splitlines()]
            return False
        lines = reply.splitlines() if self.sender == self.viewer else []
        self.notices = [Line(part, "reply") for part in lines] if len(lines) <= 3 else []
        self._catch_up()
        if len(lines) > 3:
            self.fixed_keys.read(line.split()[0], lines)
        return True

    # The command line

    def begin_typing(self, text: str = "") -> None:
        prompt = self.view.prompt
        self._typing_at = (prompt.id, {*prompt.verbs, GO, SAME, RESULT}) if prompt else (0, set())
        self.line.open(":", text)

    def _complete(self, text: str) -> tuple[int, list[str]]:
        return self.typing_help.completion()(text)

    def _type(self, key: str) -> None:
        if self.typing_help.press(key):
            return
        text = self.line.text.strip()
        if key == "escape" or (key in ("backspace", "enter") and not self.line.text):
            self.line.close()
        elif key == "enter":
            number, verbs = self._typing_at
            verb = self.typing_help.completion().recognised(text.partition(" ")[0], verbs)
            answers = self.sender == self.viewer and verb is not None
            # A refused line stays, to be corrected.
            if self.send(f"@{number} {text}" if answers else text):
                self.line.close()
            else:
                self.begin_typing(self.line.text)
        else:
            self.line.edit(key)
