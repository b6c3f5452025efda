"""A live fight: the table's view on the panes, and keys turned into its commands."""

from functools import partial

from textual import events
from textual.message import Message
from textual.timer import Timer

from encounters.commands.advising import asks_for_advice
from encounters.table.chains import DECLARE, coming, of_an_action, opening_steps
from encounters.table.table import Table
from encounters.views.log import Line
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import listed, printable
from tui.completion import Completion
from tui.controls.text import Page
from tui.keymap import shown_key
from tui.screens.fight_keys import FightKeys
from tui.screens.help import right_now
from tui.screens.prompt_keys import PromptKeys
from tui.screens.seated import Host, SeatedScreen
from tui.widgets.answering import Answer, Entry
from tui.widgets.keybar import Hint
from tui.widgets.prompt import PromptPane
from tui.widgets.roll_call import Declarations, RollCall, Rolls

#: Seconds between rounds while tactics play everyone: time to read, and to interrupt.
_PACE = 0.7
#: Offers have keys of their own, so that a key meant for the next prompt never spends a point.
_OFFER_KEYS = ("spend", "spend_other")


class FightScreen(SeatedScreen):
    class Changed(Message, bubble=False):
        pass

    def __init__(self, table: Table, viewer: Viewer = GM, host: Host | None = None) -> None:
        self.prompt = PromptPane(self.press, self._choose)
        super().__init__(self.prompt, table, viewer, host)
        self.fixed_keys = FightKeys(self)
        self.line.complete = self._complete
        self._prompt_keys: PromptKeys | None = None
        self._call: RollCall | None = None
        #: Those who last declared as was suggested.
        self._following: set[str] = set()
        self._offers: list[Entry] = []
        #: The offer that the cursor is on, and the last one that the user moved it off.
        self.offer_in_hand: Entry | None = None
        self._declined: object = None
        self._stale = True
        self._asked: object = None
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
        self._stale, round_before = False, self.view.round if hasattr(self, "view") else 0
        view, keymap = self.table.view(self.viewer), self.fracas.keymap
        self.show_view(view, self.host.status(self.viewer) if self.host else "")
        prompt = view.prompt if view.prompt and view.prompt.mine and not (view.stalled or view.running) else None
        asked, self._asked = self._asked, (view.prompt and view.prompt.id, bool(prompt))
        before, self._prompt_keys = self._prompt_keys, None
        self._offers = [Entry(offer, keymap.keys[name]) for offer, name in zip(view.offers, _OFFER_KEYS, strict=False)]
        self.offer_in_hand = self._suggested_offer()
        earlier, self._call = self._call, self._roll_call() if prompt else None
        if self._call and earlier and (type(earlier), round_before) == (type(self._call), view.round):
            self._call.carry_on(earlier)
        if prompt and not self._call:
            answer = Answer(prompt, self.lineup, keymap.ids, self.fracas.settings)
            if before and asked == self._asked:
                answer.carry_on(before.answer)
            copies = prompt.choice is not None and prompt.choice.opens_turn and self.lineup.has_copies(prompt.actor)
            self._prompt_keys = PromptKeys(answer, keymap, self._answer, copies)
        if asked != self._asked:
            self.log_pane.to_end()
            self.lineup.follow(view.prompt.actor if view.prompt else None, self._aimed_at())
            if prompt and self.viewer.remote and not self.viewer.is_gm:
                self.app.bell()
        if self.table.running and not self.viewer.remote and self._timer is None:
            self._timer = self.set_timer(_PACE, self._play_on)

    @property
    def panel(self) -> Answer | RollCall | None:
        """What this viewer is answering."""
        return self._prompt_keys.answer if self._prompt_keys else self._call

    def _roll_call(self) -> RollCall | None:
        """One panel for all the declarations, or for several initiative rolls."""
        prompt, settings = self.view.prompt, self.fracas.settings
        if not prompt or not (prompt.kind == DECLARE or prompt.purpose == "initiative"):
            return None
        with self.table.history.on_guard():
            run = coming(self.table.draft(), self.viewer, bool(self.host), settings.suggest)
        if prompt.kind == DECLARE:
            numbered = all(
                option.command.rpartition(" ")[2].isdecimal() for each in run for option in each.prompt.options
            )
            return (
                Declarations(run, self._answer, self._following if settings.suggest else set())
                if run and numbered
                else None
            )
        return Rolls(run, self._answer, _("Roll for initiative"), settings.one_key_dice) if len(run) > 1 else None

    def _offer_id(self) -> object:
        offer = self.table.offer()
        return offer and (offer.point.step.number, len(offer.point.before))

    def _suggested_offer(self) -> Entry | None:
        """A host's Enter never spends the point of a player, who has a keyboard of their own."""
        if not (self._offers and self.fracas.settings.suggest) or (self.host and self.viewer.is_gm):
            return None
        suggested = self.view.suggested_offer if self._offer_id() != self._declined else None
        return next((entry for entry in self._offers if entry.option is suggested), None)

    def _back_out(self) -> bool:
        """Take back the attack whose dice are being asked for."""
        steps = opening_steps(self.table.history) if self.sender.is_gm and of_an_action(self.table.run) else 0
        return bool(steps) and all(self.send("undo") for _step in range(steps))

    def _aimed_at(self) -> str | None:
        return self._prompt_keys.answer.entry.option.target if self._prompt_keys else None

    def _play_on(self) -> None:
        self._timer = None
        try:
            if self.table.running:
                self.table.play_on()
        except Refused as bad_save:
            self.fracas.fail(str(bad_save))

    def paint(self) -> None:
        super().paint()
        view = self.view
        self.prompt.show(view, self.panel, self._offers, self._hints(), self.offer_in_hand)
        self.line.show(self.fixed_keys.hints(answering=bool(self.panel)))
        warning = [Line(view.warning, "warning")] if view.warning else []
        self.log_pane.show(view.log, [*warning, *(self.notices or self._completions())])

    def _hints(self) -> list[Hint]:
        keys = self._prompt_keys or self._call
        hints = keys.hints(self.press) if keys else self.fixed_keys.idle_hints()
        if self.offer_in_hand:
            own = [("enter", _("spend it")), ("down", _("keep it"))]
            return [(shown_key(key), label, partial(self.press, key)) for key, label in own] + [
                hint for hint in hints if hint[0] not in map(shown_key, dict(own))
            ]
        if self._prompt_keys and self.sender.is_gm and of_an_action(self.table.run):
            hints.append((shown_key("escape"), _("take back"), partial(self.press, "escape")))
        return hints

    def right_now(self) -> Page:
        keys = self._prompt_keys
        page = right_now(self.view, keys.answer if keys else None, self._offers, self._hints())
        return [page[0], (self._call.title, "strong"), *page[2:]] if self._call else page

    def selection_changed(self) -> None:
        if self._prompt_keys:
            self._prompt_keys.answer.aim_at(self.lineup.selected)
        self.paint()

    def press(self, key: str) -> None:
        self.notices = []
        offer = next((entry for entry in self._offers if entry.key == key), None)
        if self.line.is_open:
            self._type(key)
        elif self.table.running and self.sender.is_gm:
            self.send("manual")
        elif offer:
            self.send(offer.option.command)
        elif self.offer_in_hand and key == "enter":
            self.send(self.offer_in_hand.option.command)
        elif self.offer_in_hand and key in ("up", "down", "escape"):
            self.offer_in_hand, self._declined = None, self._offer_id()
        elif self._answer_by(key) or (key == "escape" and not self._board.has_class("-log") and self._back_out()):
            pass
        elif key in ("left", "right"):
            self.lineup.step(1 if key == "right" else -1)
        elif not self.browse(key):
            self.fixed_keys.press(key)
        self.paint()

    def _answer_by(self, key: str) -> bool:
        """False if the key means nothing to the prompt. To answer it is to let the suggested offer go."""
        keys, call, aimed, offer = self._prompt_keys, self._call, self._aimed_at(), self.offer_in_hand
        declined, self._declined = self._declined, self._offer_id() if offer else self._declined
        if not (keys.press(key) if keys else call and call.press(key, self.fracas.keymap.ids.get(key))):
            self._declined = declined
            return False
        if self.offer_in_hand is offer:
            self.offer_in_hand = None
        if call and call is self._call:
            self.lineup.selected = self.lineup.focus = call.actor
        elif keys is self._prompt_keys and (target := self._aimed_at()) and target != aimed:
            self.lineup.selected, self.lineup.picked = target, True
        return True

    def on_paste(self, event: events.Paste) -> None:
        """Numbers go into the dice field. Anything else pasted there opens the command line, to be read as typed."""
        panel, prompt = self.panel, self.view.prompt
        field = panel.field if isinstance(panel, Answer | Rolls) and prompt and prompt.kind == "roll" else None
        if field and not self.line.is_open:
            event.prevent_default()
            if not field.paste(event.text):
                self.begin_typing(printable(" ".join(event.text.split())))
            self.paint()

    def _choose(self, index: int) -> None:
        self.notices = []
        if self._call:
            self._call.cursor = index
        elif self._prompt_keys:
            self._prompt_keys.choose(index)
        self.paint()

    def _answer(self, line: str) -> None:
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
        try:
            reply = self.table.submit(line, self.sender)
        except Refused as refusal:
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
        self._typing_at = (prompt.id, {option.verb for option in prompt.options}) if prompt else (0, set())
        self.line.open(":", text)

    def _complete(self, text: str) -> tuple[int, list[str]]:
        return Completion(self.table, self.view)(text)

    def _completions(self) -> list[Line]:
        if not self.line.is_open:
            return []
        completion, text = Completion(self.table, self.view), self.line.text
        words = completion(text)[1]
        return [
            *(Line(usage, "hint") for usage in completion.usage(text)),
            *([Line("⇥ " + listed(words, 10), "reply")] if words else []),
        ]

    def _type(self, key: str) -> None:
        text = self.line.text.strip()
        if key == "escape" or (key in ("backspace", "enter") and not self.line.text):
            self.line.close()
        elif key == "enter":
            number, verbs = self._typing_at
            verb = Completion(self.table, self.view).recognised(
                text.partition(" ")[0], verbs - {"roll"} | {"go", "same", "result"}
            )
            answers = self.sender == self.viewer and verb is not None
            # A refused line stays, to be corrected.
            if self.send(f"@{number} {text}" if answers else text):
                self.line.close()
            else:
                self.begin_typing(self.line.text)
        else:
            self.line.edit(key)
