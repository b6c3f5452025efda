"""Line mode: a fight as lines of text, or of JSON. It serves screen readers, pipes, scripts and `ssh -T`."""

import json
from collections.abc import Callable, Iterable, Iterator

from encounters.table.table import Table
from encounters.views.as_json import view_as_json
from encounters.views.cards import CardView
from encounters.views.log import Log
from encounters.views.naming import side_in_words
from encounters.views.prompts import OptionView
from encounters.views.view import View
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from systems.core.language import _, language
from systems.core.spelling import recognise
from tui.phrases import awaited, odds_text, outcome

#: Beyond this many, a crowd's targets would drown the rest.
_MOST_OPTIONS = 12


def card_line(card: CardView) -> str:
    gauges = [f"{gauge.label} {gauge.value}/{gauge.most}" for gauge in card.card.gauges]
    stats = [f"{label} {value}".strip() for label, value in card.card.stats]
    extras = [*(tag.text for tag in card.card.tags), *(effect.text for effect in card.effects)]
    hidden = [_("hidden")] if card.hidden else []
    facts = "; ".join([card.looks, *hidden, *gauges, *extras, *stats])
    return _("{actor}: {text}", actor=f"{card.name} ({side_in_words(card.side)})", text=facts)


def _option_line(view: View, option: OptionView) -> str:
    return "  " + _("{command}: {label}", command=view.in_words(option.command), label=option.label)


def prompt_lines(view: View) -> Iterator[str]:
    prompt = view.prompt
    if prompt is None:
        yield outcome(view)
        return
    for offer in view.offers:
        yield _option_line(view, offer)
    if view.stalled or not prompt.mine:
        yield awaited(view)
        return
    yield f"@{prompt.id} {prompt.question}"
    options = prompt.options
    attacks = [option for option in options if option.verb == "attack"]
    left_out = {option.command for option in attacks[_MOST_OPTIONS:]} - {prompt.default}
    for option in options:
        if option.command not in left_out:
            notes = [odds_text(option.odds), _("default") if option.command == prompt.default else ""]
            yield _option_line(view, option) + (f" ({note})" if (note := ", ".join(filter(None, notes))) else "")
    if left_out:
        yield "  " + _("and {count} more", count=len(left_out))


class LineSession:
    """Turns lines read into lines to print. `viewer` sees the result; `sender` is whose lines they are."""

    def __init__(self, table: Table, viewer: Viewer = GM, sender: Viewer = GM, as_json: bool = False) -> None:
        self.table = table
        self.viewer, self.sender, self.as_json = viewer, sender, as_json
        self._log: Log | None = None
        self._prompt_lines: list[str] = []

    def news(self, reply: str = "", error: str | None = None, *, repeat_prompt: bool = True) -> list[str]:
        """What has happened since the last call, and what is asked now."""
        view = self.table.view(self.viewer)
        log = [line.text for line in view.log.since(self._log)]
        self._log = view.log
        if self.viewer != self.sender:
            # The GM's words, and the answers to them, may name what this viewer must not know.
            reply, error = "", error and _("The GM's line was refused.")
        if self.as_json:
            return [json.dumps({**view_as_json(view, log, error), **({"reply": reply} if reply else {})})]
        if error:
            return [_("Refused: {reason}", reason=error)]
        asked, self._prompt_lines = self._prompt_lines, list(prompt_lines(view))
        prompt = self._prompt_lines if repeat_prompt or asked != self._prompt_lines else []
        return [*log, *reply.splitlines(), *filter(None, [view.warning]), *prompt]

    def submit(self, line: str) -> tuple[str, str | None]:
        """Play a line. Returns its reply and its refusal, for `news`."""
        if recognise(line.strip()[:20], ("status",), translated=language.get() != "en"):
            return "\n".join(map(card_line, self.table.view(self.viewer).cards)), None
        try:
            return self.table.submit(line, self.sender), None
        except Refused as refusal:
            return "", str(refusal)

    def run(self, lines: Iterable[str], write: Callable[[list[str]], None]) -> None:
        self._let_tactics_play()
        write(self.news())
        for line in lines:
            result = self.submit(line)
            self._let_tactics_play()
            write(self.news(*result))

    def _let_tactics_play(self) -> None:
        try:
            while self.table.running:
                self.table.play_on()
        except KeyboardInterrupt:
            self.table.submit("manual")
