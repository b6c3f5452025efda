"""What a fight's screen is being asked: the panel that answers it, and the points on offer beside it."""

from collections.abc import Callable
from functools import partial

from encounters.saves.steps import UNDO
from encounters.table.chains import of_an_action, opening_steps
from encounters.table.roll_call import coming
from systems.core.wording.language import _
from tui.controls.text import Page
from tui.keymap import shown_key
from tui.screens.help import right_now
from tui.screens.prompt_keys import PromptKeys
from tui.screens.seated import SeatedScreen
from tui.widgets.answering import Answer, PromptRow
from tui.widgets.dice_field import DiceField
from tui.widgets.keybar import Hint
from tui.widgets.roll_call import Declarations, RollCall, Rolls

#: Offers have keys of their own, so that a key meant for the next prompt never spends a point.
_OFFER_KEYS = ("spend", "spend_other")


class Question:
    def __init__(self, screen: SeatedScreen, idle_hints: Callable[[], list[Hint]]) -> None:
        self._screen, self._idle_hints = screen, idle_hints
        self._keys: PromptKeys | None = None
        self._call: RollCall | None = None
        self.offers: list[PromptRow] = []
        #: The offer that the cursor is on, and the last one that the user moved it off.
        self.offer_in_hand: PromptRow | None = None
        self._declined: object = None
        #: Those who last declared as was suggested.
        self._following: set[str] = set()
        self._asked: object = None
        self._round = 0

    @property
    def panel(self) -> Answer | RollCall | None:
        return self._keys.answer if self._keys else self._call

    @property
    def dice_field(self) -> DiceField | None:
        if isinstance(self._call, Rolls):
            return self._call.field
        return self._keys.answer.field if self._keys and self._keys.answer.prompt.is_roll else None

    @property
    def aimed_at(self) -> str | None:
        return self._keys.answer.entry.option.target if self._keys else None

    def catch_up(self) -> bool:
        """Take in the screen's new view. True if the question is a new one."""
        screen, view, keymap = self._screen, self._screen.view, self._screen.fracas.keymap
        prompt = None if view.running else view.own_prompt
        asked, self._asked = self._asked, (view.prompt and view.prompt.id, bool(prompt))
        same_round, self._round = view.round == self._round, view.round
        self.offers = [
            PromptRow(offer, keymap.keys[name]) for offer, name in zip(view.offers, _OFFER_KEYS, strict=False)
        ]
        self.offer_in_hand = self._suggested_offer()
        earlier, self._call = self._call, self._roll_call() if prompt else None
        if self._call and earlier and same_round and type(earlier) is type(self._call):
            self._call.carry_on(earlier)
        before, self._keys = self._keys, None
        if prompt and not self._call:
            answer = Answer(prompt, screen.lineup, keymap.ids, screen.fracas.settings)
            if before and asked == self._asked:
                answer.carry_on(before.answer)
            copies = prompt.choice is not None and prompt.choice.opens_turn and screen.lineup.has_copies(prompt.actor)
            settles = screen.sender.is_gm or screen.table.asks_for_dice(screen.table.run.prompt.actor)
            self._keys = PromptKeys(answer, keymap, screen.answer, self._amend, copies, settles)
        return asked != self._asked

    def _amend(self, line: str) -> None:
        self._screen.begin_typing(self._screen.view.in_words(line))

    def _roll_call(self) -> RollCall | None:
        """One panel for all the declarations, or for several initiative rolls."""
        screen, prompt, settings = self._screen, self._screen.view.prompt, self._screen.fracas.settings
        if not prompt or not (prompt.is_declaration or prompt.is_initiative):
            return None
        with screen.table.history.on_guard():
            run = coming(screen.table.draft(), screen.viewer, bool(screen.host), settings.suggest)
        if not prompt.is_declaration:
            return Rolls(run, screen.answer, settings.one_key_dice) if len(run) > 1 else None
        # A plug-in's declarations may be anything, and the panel has room only for numbers.
        counted = all(option.detail.isdecimal() for each in run for option in each.prompt.options)
        following = self._following if settings.suggest else set()
        return Declarations(run, screen.answer, following) if counted else None

    def _offer_id(self) -> object:
        offer = self._screen.table.offer()
        return offer and (offer.point.step.number, len(offer.point.before))

    def _suggested_offer(self) -> PromptRow | None:
        """A host's Enter never spends the point of a player, who has a keyboard of their own."""
        screen = self._screen
        if not (self.offers and screen.fracas.settings.suggest) or (screen.host and screen.viewer.is_gm):
            return None
        suggested = screen.view.suggested_offer if self._offer_id() != self._declined else None
        return next((entry for entry in self.offers if entry.option is suggested), None)

    def press(self, key: str) -> bool:
        """False if the key means nothing to the question."""
        offer = next((entry for entry in self.offers if entry.key == key), None)
        if offer := offer or (self.offer_in_hand if key == "enter" else None):
            self._screen.send(offer.option.command)
        elif self.offer_in_hand and key in ("up", "down", "escape"):
            self.offer_in_hand, self._declined = None, self._offer_id()
        else:
            return self._answer_by(key)
        return True

    def _answer_by(self, key: str) -> bool:
        """To answer the prompt is to let the suggested offer go."""
        keys, call, aimed, offer = self._keys, self._call, self.aimed_at, self.offer_in_hand
        lineup, name = self._screen.lineup, self._screen.fracas.keymap.ids.get(key)
        declined, self._declined = self._declined, self._offer_id() if offer else self._declined
        if not (keys.press(key) if keys else call and call.press(key, name)):
            self._declined = declined
            return False
        if self.offer_in_hand is offer:
            self.offer_in_hand = None
        if call and call is self._call:
            lineup.selected = lineup.focus = call.actor
        elif keys is self._keys and (target := self.aimed_at) and target != aimed:
            lineup.selected, lineup.picked = target, True
        return True

    def _steps_back(self) -> int:
        table = self._screen.table
        return opening_steps(table.history) if self._screen.sender.is_gm and of_an_action(table.run) else 0

    def back_out(self) -> bool:
        """Take back the attack whose dice are being asked for."""
        steps = self._steps_back()
        return bool(steps) and all(self._screen.send(UNDO) for _step in range(steps))

    def choose(self, index: int) -> None:
        """A row was clicked."""
        if self._call:
            self._call.cursor = index
        elif self._keys:
            self._keys.choose(index)

    def aim_at(self, target: str | None) -> None:
        if self._keys:
            self._keys.answer.aim_at(target)

    def hints(self) -> list[Hint]:
        keys, press = self._keys or self._call, self._screen.press
        own = {"enter": _("spend it"), "down": _("keep it")} if self.offer_in_hand else {}
        first: list[Hint] = [(shown_key(key), label, partial(press, key)) for key, label in own.items()]
        rest = [
            hint for hint in (keys.hints(press) if keys else self._idle_hints()) if hint[0] not in map(shown_key, own)
        ]
        if self._keys and not own and self._steps_back():
            rest.append((shown_key("escape"), _("take back"), partial(press, "escape")))
        return first + rest

    def right_now(self) -> Page:
        page = right_now(self._screen.view, self._keys.answer if self._keys else None, self.offers, self.hints())
        return [page[0], (self._call.title, "strong"), *page[2:]] if self._call else page
