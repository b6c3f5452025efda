"""The top line: the fight, its round, and where the turn machine stands."""

from encounters.views.view import View
from systems.core.wording.language import _
from tui.widgets.drawing import Row, Span, spread, width_of
from tui.widgets.pane import Pane

_TITLE_ROOM = 20
_FURTHER = Span("…", "dim")


class TitleBar(Pane):
    DEFAULT_CSS = "TitleBar { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._status = ""

    def show(self, view: View, status: str = "") -> None:
        """A `status`, such as who is connected, has a second line to itself."""
        if bool(status) != bool(self._status):
            self.styles.height = 2 if status else 1
        self._view, self._status = view, status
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
        title = [Span(" " + view.title, "strong"), Span(f" · {_(view.game)}", "dim")]
        title = title if width_of(title) + width_of(right) <= width else title[:1]
        return [spread(title, right, width), [Span(" " + self._status, "talk")]]
