"""Pages of text to scroll through and search: help, rules, a card in full, how to join."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static, Tab, Tabs

from systems.core.wording.language import _
from systems.core.wording.text import fold
from tui.controls.field import Field
from tui.controls.footer import Footer
from tui.controls.screen import FracasScreen
from tui.controls.text import Page, inked, paragraphs
from tui.keymap import bound, pressed


class ReaderScreen(FracasScreen):
    AUTO_FOCUS = "#page"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "turn(1)"),
        Binding("left,shift+tab", "turn(-1)"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown,space", "page(1)"),
        bound("search", "search"),
        Binding("enter", "done"),
        Binding("escape", "back"),
        bound("quit", "leave"),
    ]

    def __init__(self, pages: Mapping[str, Callable[[], Page]]) -> None:
        super().__init__()
        self._pages, self._shown = pages, next(iter(pages))
        self._tabs = Tabs(*(Tab(inked(title)) for title in pages))
        self._frame, self._text = VerticalScroll(id="page", classes="frame"), Static()
        self._field, self._footer = Field(placeholder=_("Type a word to look for")), Footer()
        self._tabs.can_focus = self._field.display = False
        self._tabs.display = len(pages) > 1

    def compose(self) -> ComposeResult:
        yield self._tabs
        with self._frame:
            yield self._text
        yield self._field
        yield self._footer

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        if sought := self._field.typed:
            found = [line for title, page in self._pages.items() for line in _matches(title, page(), sought)]
            title, page = _("Search"), found[1:] or [(_("Nothing here mentions “{word}”.", word=sought), "dim")]
        else:
            title, page = self._shown, list(self._pages[self._shown]())
        self._frame.border_title = inked(title) if sought or not self._tabs.display else None
        self._text.update(paragraphs(page))
        self._frame.scroll_home(animate=False, immediate=True)
        turning = [("←→", _("page"), lambda: self.action_turn(1))] if self._tabs.display else []
        searching = [(self.fracas.keymap["search"], _("search"), self.action_search)]
        self._footer.show(
            [
                *([] if self._field.display else [*turning, *searching]),
                ("↑↓", _("scroll"), lambda: self.action_page(1)),
                *self._footer.clickable([*self.hints(), ("escape", _("back"))]),
            ]
        )

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        title = list(self._pages)[list(self._tabs.query(Tab)).index(event.tab)]
        if title != self._shown:
            self._shown = title
            self._end_search()

    def on_input_changed(self) -> None:
        self._show()

    def action_turn(self, step: int) -> None:
        tabs = list(self._tabs.query(Tab))
        index = (list(self._pages).index(self._shown) + step) % len(tabs)
        self._shown, self._tabs.active = list(self._pages)[index], tabs[index].id or ""
        self._end_search()

    def action_scroll(self, lines: int) -> None:
        self._frame.scroll_relative(y=lines, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(1, self._frame.size.height - 1))

    def action_search(self) -> None:
        self._field.display = True
        self.set_focus(self._field)
        self._show()

    def _end_search(self) -> None:
        self._field.value, self._field.display = "", False
        self.set_focus(self._frame)
        self._show()

    def action_done(self) -> None:
        if self.focused is self._field:
            self.set_focus(self._frame)
        else:
            self.fracas.leave()

    def action_back(self) -> None:
        if self._field.display:
            self._end_search()
        else:
            self.fracas.leave()

    def on_key(self, event: events.Key) -> None:
        """Any of the fight's keys closes the reader, so the one that opened it does. In help, a letter searches."""
        if event.key in self.active_bindings:
            return
        typed, is_help_key = event.character or "", pressed(event) == self.fracas.keymap.keys["help"]
        if self._tabs.display and typed.isalpha() and not is_help_key:
            event.stop()
            self.action_search()
            self._field.value, self._field.cursor_position = typed, 1
        elif pressed(event) in self.fracas.keymap.ids:
            event.stop()
            self.fracas.leave()


def _matches(title: str, page: Page, sought: str) -> Iterator[tuple[str, str]]:
    """The entries that hold every word, their headings counted. An entry is a line and those indented below it."""
    entries: list[list[tuple[str, str]]] = []
    for text, ink in page:
        if entries and text.startswith(" "):
            entries[-1].append((text, ink))
        else:
            entries.append([(text, ink)])
    heading, section = title, ""
    for entry in entries:
        words = fold(" ".join([section, *(text for text, _ink in entry)]))
        if entry[0][1] == "heading":
            heading, section = f"{title} · {entry[0][0]}", entry[0][0]
        elif entry[0][0] and all(fold(word) in words for word in sought.split()):
            yield from [("", "plain"), (heading, "heading")] if heading else ()
            yield from entry
            heading = ""
