"""The top line: the fight, its round, and where the turn machine stands."""

from encounters.views.view import View
from systems.core.wording.language import _, colon
from systems.core.wording.text import listed
from tui.widgets.drawing import Row, Span, spread, width_of
from tui.widgets.pane import Pane

_TITLE_ROOM = 20
_FURTHER = Span("…", "dim")


class TitleBar(Pane):
    DEFAULT_CSS = "TitleBar { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._status, self._briefing = "", False

    def show(self, view: View, status: str = "") -> None:
        """A `status`, such as who is connected, has a line to itself. So have the scene and the active one's notes."""
        # The line stays for those without a note, so that the panes do not jump from turn to turn.
        briefing = bool(view.scene) or any(card.notes and not card.hazard for card in view.cards)
        if (briefing, bool(status)) != (self._briefing, bool(self._status)):
            self.styles.height = 1 + briefing + bool(status)
        self._view, self._status, self._briefing = view, status, briefing
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        view = self._view
        if view is None:
            return []
        round_ = Span("  " + _("Round {round}", round=view.round) + "  ", "heading")
        # Where room is short, the phases further from the present one give way first.
        here = [code for code, _name in view.phases].index(view.phase)
        for reach in range(len(view.phases), -1, -1):
            names = [Span(name, "dim") for _code, name in view.phases]
            before, after = names[:here], names[here + 1 :]
            shown = [
                *[_FURTHER] * (len(before) > reach),
                *before[max(0, len(before) - reach) :],
                Span(f" {names[here].text.upper()} ", "lit"),
                *after[:reach],
                *[_FURTHER] * (len(after) > reach),
            ]
            right = [round_, *[span for phase in shown for span in (Span(" › ", "rule"), phase)][1:], Span(" ")]
            if width_of(right) + min(_TITLE_ROOM, len(view.title) + 1) <= width:
                break
        title = [Span(" " + view.title, "strong"), Span(f" · {view.game}", "dim")]
        if own := [card.name for card in view.cards if card.player and card.player == view.viewer.player]:
            title = [Span(" " + _("You are {names}", names=listed(own, 2)), "key"), Span(f" · {view.title}", "dim")]
        title = title if width_of(title) + width_of(right) <= width else title[:1]
        return [
            spread(title, right, width),
            *([_briefing(view)] if self._briefing else []),
            [Span(" " + self._status, "talk")],
        ]


def _briefing(view: View) -> Row:
    acting = view.active or (view.prompt.actor if view.prompt else None)
    card = next((card for card in view.cards if card.id == acting and card.notes), None)
    notes = [Span(f" {card.name}{colon()} ", "strong"), Span(_(card.notes))] if card else []
    return [Span(f" {' · '.join(view.scene)} ", "caution"), *notes] if view.scene else notes
