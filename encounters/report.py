"""An account of a fight in Markdown. It is made from a view, so it keeps the same secrets as the screen."""

import re
from collections.abc import Iterator

from encounters.saves.history import History
from encounters.views.naming import outcome_in_words, side_in_words
from encounters.views.view import View, Viewpoint
from encounters.views.viewer import GM, Viewer
from systems.core.wording.language import _
from systems.core.wording.text import printable

#: With the slash, the dot and the at sign by which an address becomes a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|(?<=:)/(?=/)|(?<=\w)\.(?=[^\W\d])|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, in a heading, a list or a table."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def report(history: History, viewer: Viewer = GM) -> str:
    view = Viewpoint(viewer).view(history, len(history.path) - 1)
    about = " · ".join((view.game, history.header.started[:10]))
    outcome = escaped(outcome_in_words(view.winner, view.round))
    opening = [f"# {escaped(view.title or _('Fight'))}", "", escaped(about), "", f"**{outcome}**"]
    return "\n".join((*opening, *_fighters(view), *_rounds(view))) + "\n"


def _fighters(view: View) -> Iterator[str]:
    yield from ("", f"## {_('Fighters')}", "")
    yield _row(_("Fighter"), _("Side"), _("State"), _("Damage dealt"), _("Damage taken"))
    yield "|---|---|---|--:|--:|"
    for card in (*view.combatants, *view.removed):
        if not card.hazard:
            ticking = (effect.brief for effect in card.effects if effect.ticks)
            state = ", ".join([card.looks, *card.upkeep, *ticking])
            yield _row(card.name, side_in_words(card.side), state, *("?" if n is None else str(n) for n in card.tally))


def _row(*cells: str) -> str:
    return f"| {' | '.join(map(escaped, cells))} |"


def _rounds(view: View) -> Iterator[str]:
    indent = ""
    for line in view.log.lines():
        if line.tone == "heading":
            yield from ("", f"## {escaped(line.text)}", "")
            indent = ""
        elif line.tone == "dice":
            yield f"{indent}- {escaped(line.text)}"
        else:
            yield f"- {escaped(line.text)}"
            indent = "  "
