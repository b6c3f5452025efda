"""Line mode: a fight as lines of text, or of JSON. It serves screen readers, pipes, scripts and `ssh -T`."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from encounters.commands.dispatch import commands_for
from encounters.commands.keeping import usual_file
from encounters.files.writing import free_name
from encounters.table.suggestions import GO
from encounters.table.table import Table
from encounters.views.as_json import reply_as_json, view_as_json
from encounters.views.cards import CardView
from encounters.views.log import Log
from encounters.views.naming import side_in_words
from encounters.views.prompts import OptionView, PromptView
from encounters.views.view import View
from encounters.views.viewer import GM, Sight, Viewer
from systems.core.errors import Illegal, Refused
from systems.core.play.words import LONGEST_LINE
from systems.core.wording.language import _, language, usage_in_words
from systems.core.wording.spelling import recognise
from tui.map.tokens import crowds_of
from tui.map.words import map_lines
from tui.phrases import awaited, odds_text, outcome

#: Beyond this many, a crowd's targets would drown the rest.
_MOST_OPTIONS = 12


def card_line(card: CardView) -> str:
    gauges = [f"{gauge.label} {gauge.value}/{gauge.most}" for gauge in card.card.gauges]
    stats = [f"{label} {value}".strip() for label, value in card.card.stats]
    extras = [*card.upkeep, *(tag.text for tag in card.card.tags), *(effect.text for effect in card.effects)]
    hidden = [_("hidden")] if card.hidden else []
    facts = "; ".join([card.looks, *hidden, *card.whereabouts, *gauges, *extras, *stats])
    return _("{actor}: {text}", actor=f"{card.name} ({side_in_words(card.side)})", text=facts)


def _option_line(view: View, option: OptionView) -> str:
    is_default = view.prompt is not None and option.command == view.prompt.default
    note = ", ".join(filter(None, [option.where, odds_text(option.odds), _("default") if is_default else ""]))
    line = _("{command}: {label}", command=view.in_words(option.command), label=option.label)
    return f"  {line} ({note})" if note else f"  {line}"


def odds_lines(view: View, line: str) -> list[str]:
    """The odds of an answer before it is given; with none, those of each rare option of the default attack."""
    choice = view.own_prompt.choice if view.own_prompt else None
    if choice is None:
        raise Illegal(_("You have no choice to make just now."))
    lines = [odds_text(choice.preview(line))] if line else [_option_line(view, option) for option in choice.variants()]
    return list(filter(None, lines)) or [_("There are no odds to show for that.")]


def prompt_lines(view: View) -> Iterator[str]:
    prompt = view.prompt
    if prompt is None:
        yield outcome(view)
        return
    for offer in view.offers:
        yield _option_line(view, offer)
    if not view.own_prompt:
        yield awaited(view)
        return
    yield f"@{prompt.id} {prompt.question}"
    if stakes := "; ".join(filter(None, [prompt.resisting, *prompt.stakes])):
        yield f"  ({stakes})"
    aimed: dict[str, list[str]] = {}
    for option in prompt.options:
        if option.target:
            aimed.setdefault(option.verb, []).append(option.command)
    left_out = {command for commands in aimed.values() for command in commands[_MOST_OPTIONS:]} - {prompt.default}
    yield from (_option_line(view, option) for option in prompt.listed_options if option.command not in left_out)
    if left_out:
        yield "  " + _("and {count} more", count=len(left_out))
    yield from islice(_out_of_reach_lines(view, prompt), _MOST_OPTIONS)
    if view.suggested and view.suggested != prompt.default:
        label = _("The suggestion: {command}", command=view.in_words(view.suggested))
        yield "  " + _("{command}: {label}", command=view.in_words(GO), label=label)


def _out_of_reach_lines(view: View, prompt: PromptView) -> Iterator[str]:
    """Those whom no weapon can get at."""
    told = {option.target for option in prompt.options if option.is_attack}
    names = {card.id: card.name for card in view.cards}
    for attack, remedy in prompt.choice.out_of_reach if prompt.choice else ():
        if attack.target not in told:
            told.add(attack.target)
            line = _("{name} is out of reach: {reason}", name=names[attack.target], reason=attack.where)
            yield f"  {line} ({view.in_words(remedy.command)})" if remedy else f"  {line}"


def _closing_lines(table: Table, view: View, remote: bool) -> list[str]:
    """What the GM can do once the fight is over."""
    # Only the host's own keyboard can name a file.
    keep = "keep" if usual_file(table) else "" if remote else f"keep {free_name(_('party'))}"
    offers = {
        **({view.in_words(keep): _("Keep the party for another evening")} if keep else {}),
        view.in_words("rest 1"): _("Short rest (an hour)"),
        view.in_words("rest"): _("Long rest (a night)"),
        usage_in_words("next FILE"): _("Go on to the next encounter"),
    }
    return ["  " + _("{command}: {label}", command=command, label=label) for command, label in offers.items()]


def _map_lines(view: View) -> list[str]:
    return list(map_lines(view.map, crowds_of(view, view.map))) if view.map else []


def _full_card(table: Table, name: str, viewer: Viewer) -> str:
    from tui.screens.sheet_page import card_page

    sight = Sight(viewer, table.fight)
    words = sight.words(name)
    key = sight.id_of(words.fighter())
    words.end()
    cards = [card for card in table.view(viewer).cards if card.id == key]
    if not cards:
        raise Illegal(_("{name} has not arrived yet.", name=name))
    return "\n".join([cards[0].name, *(text for text, _ink in card_page(cards[0]) if text)])


def reply_to(table: Table, line: str, viewer: Viewer = GM, sender: Viewer = GM) -> str:
    """Play a line, or answer one of the words that stand in for looking at a screen. Raises `Refused`."""
    word, _space, rest = line.strip()[:LONGEST_LINE].partition(" ")
    looking = recognise(word, ("status", "odds"), translated=language.get() != "en")
    if looking == "odds":
        return "\n".join(odds_lines(table.view(viewer), rest.strip()))
    if looking and not rest:
        view = table.view(viewer)
        return "\n".join([*map(card_line, view.cards), *_map_lines(view)])
    if looking:
        return _full_card(table, rest, viewer)
    wants_map = table.fight.ground and not rest and recognise(word, ("map",), translated=language.get() != "en")
    if wants_map and "map" not in commands_for(table, sender):
        return "\n".join(_map_lines(table.view(viewer)))
    return table.submit(line, sender)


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
        if self._log is None and not self.as_json:
            hint = [_("“map” tells again where everyone stands.")] if view.map else []
            log = [_("An empty line takes the default. Also: help, status, odds."), *_map_lines(view), *hint, *log]
        self._log = view.log
        if self.viewer != self.sender:
            # The GM's words, and the answers to them, may name what this viewer must not know.
            reply, error = "", error and _("The GM's line was refused.")
        if self.as_json:
            return [json.dumps({**view_as_json(view, log, error), **reply_as_json(reply)})]
        if error:
            return [_("Refused: {reason}", reason=error)]
        is_over = view.winner and not view.prompt
        closing = _closing_lines(self.table, view, self.viewer.remote) if is_over and self.viewer.is_gm else []
        asked, self._prompt_lines = self._prompt_lines, [*prompt_lines(view), *closing]
        prompt = self._prompt_lines if repeat_prompt or asked != self._prompt_lines else []
        return [*log, *reply.splitlines(), *filter(None, [view.warning]), *prompt]

    def submit(self, line: str) -> tuple[str, str | None]:
        """Play a line. Returns its reply and its refusal, for `news`."""
        try:
            return reply_to(self.table, line, self.viewer, self.sender), None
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
