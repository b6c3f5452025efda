"""All that Fracas asks of Textual's private API, which is why its minor version is pinned.

It keeps a crash from being printed, paints a pane without a round of messages, and lets one process run many apps,
each on its own connection.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import BinaryIO, Protocol, TextIO

import textual.app
from rich.color import ColorSystem
from rich.console import Console
from textual import constants, events
from textual._compositor import Compositor, CompositorUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, Monochrome, NoColor
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from systems.core.play.words import LONGEST_LINE
from systems.core.wording.text import printable

_COLOUR_SYSTEMS = {4: ColorSystem.STANDARD, 8: ColorSystem.EIGHT_BIT, 24: ColorSystem.TRUECOLOR}
# The other screen, no cursor, no wrapping, clicks and the wheel (but not every move of the mouse), marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_BELL = "\a"

#: The terminal of the guest whose context this is.
_terminal: ContextVar["RemoteTerminal | None"] = ContextVar("terminal", default=None)


class Connection(Protocol):
    """What a remote terminal needs of its connection."""

    size: tuple[int, int]

    @property
    def stalled(self) -> bool: ...

    def write(self, text: str) -> None: ...

    def wake(self) -> None: ...


class _Rows(CompositorUpdate):
    """The marked rows of widgets that nothing covers."""

    def __init__(self, compositor: Compositor, widgets: set[Widget]) -> None:
        self._rows: list[tuple[int, int, Strip]] = []
        for widget in widgets & compositor.visible_widgets.keys():
            region, clip = compositor.visible_widgets[widget]
            shown = region.intersection(clip)
            marked = {region.y + y for part in widget._exchange_repaint_regions() for y in part.line_range}
            strips = widget.render_lines(shown.translate(-region.offset))
            self._rows += [(shown.x, y, strip) for y, strip in enumerate(strips, shown.y) if y in marked]

    def render_segments(self, console: Console) -> str:
        return "".join([f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self._rows])


class AppWithoutCrashReport(App[str]):
    """An app that leaves it to its caller to report a crash."""

    @property
    def crash(self) -> BaseException | None:
        return self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception

    @property
    def is_exiting(self) -> bool:
        return self._exit

    def paint_now(self) -> None:
        """What is marked for painting, without waiting for the screen's timer."""
        for screen in self.screen_stack[-1:]:
            # Only a toast ever lies over a pane, so the compositor need not cut and stack every widget's lines.
            panes = {widget for widget in screen._dirty_widgets if getattr(widget, "PAINTED_BY_ROW", False)}
            if panes and not (self._notifications or screen._layout_required or screen._repaint_required):
                screen._dirty_widgets -= panes
                self._display(screen, _Rows(screen._compositor, panes))  # type: ignore[arg-type]
            screen._on_timer_update()

    def use_colour(self, wanted: bool) -> None:
        self.no_color = not wanted
        self._filters[:] = [kept for kept in self._filters if not isinstance(kept, Monochrome | NoColor)]
        if not wanted:
            self._filters.append(NoColor() if self.native_ansi_color else Monochrome())

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local, secrets included."""


def mark_for_painting(widget: Widget, regions: Iterable[Region]) -> None:
    """`refresh`, for a widget that caches nothing in Textual. That would take two messages to reach the screen."""
    widget._repaint_regions.update(regions)
    screen = widget.screen
    screen._dirty_widgets.add(widget)
    if not screen.app._batch_count:
        screen.check_idle()


@contextmanager
def many_apps() -> Iterator[None]:
    """Set aside the places where Textual takes its app to be alone in the process."""
    replacements: list[tuple[object, str, object]] = [
        (textual.app, "redirect_stdout", _not_for_guests(vars(textual.app)["redirect_stdout"])),
        (textual.app, "redirect_stderr", _not_for_guests(vars(textual.app)["redirect_stderr"])),
        (Strip, "render", _render),
        # From Python 3.12 an app makes all its loop's tasks start at once, and asyncssh then never answers a key.
        (asyncio.get_running_loop(), "set_task_factory", lambda factory: None),
    ]
    with ExitStack() as stack:
        for owner, name, replacement in replacements:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield


def _not_for_guests(redirect: Callable[[TextIO], object]) -> Callable[[TextIO], object]:
    """Guests leave in any order, and each would put back the `sys.stdout` that it found."""
    return lambda stream: nullcontext() if _terminal.get() else redirect(stream)


def _render(strip: Strip, console: Console) -> str:
    """Textual keeps a style's codes, and a line's, at the colour depth of whichever app drew it first."""
    system, codes = console._color_system or ColorSystem.TRUECOLOR, Strip.render_ansi
    return "".join(
        [
            f"\x1b[{codes(style, system)}m{printable(text)}\x1b[0m" if style else printable(text)
            for text, style, _control in strip._segments
        ]
    )


class _Parser(XTermParser):
    # Textual's cache for this method keeps every parser, and through the last key that each one read, its whole app.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class Keyboard:
    """Turns what a terminal sends into keys, clicks and pastes. Its other reports, a size among them, are dropped."""

    def __init__(self) -> None:
        self._parser = _Parser()
        #: The characters since the last event: a paste that is still coming.
        self.unread = 0

    @property
    def patience(self) -> float | None:
        """The seconds after which to call `tick`: only silence tells Escape from the start of a sequence."""
        return None if self._parser._timeout_time is None else constants.ESCAPE_DELAY

    def feed(self, text: str) -> list[Message]:
        self.unread += len(text)
        return self._read(lambda: list(self._parser.feed(text)))

    def tick(self) -> list[Message]:
        return self._read(lambda: list(self._parser.tick()))

    def _read(self, parse: Callable[[], list[Message]]) -> list[Message]:
        try:
            messages = parse()
        except (ValueError, ArithmeticError):  # A sequence with absurd numbers in it.
            self._parser, messages = _Parser(), []
        if messages:
            self.unread = 0
        return [
            events.Paste(message.text[:LONGEST_LINE]) if isinstance(message, events.Paste) else message
            for message in messages
            if isinstance(message, events.Key | events.MouseEvent | events.Paste)
        ]


class _LinkDriver(Driver):
    def __init__(
        self, app: App[str], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__(app, debug=debug, mouse=mouse, size=size)
        terminal = _terminal.get()
        assert terminal
        self._terminal, self._link = terminal, terminal.link
        self._frame: list[str] = []
        self._drawing = False

    def start_application_mode(self) -> None:
        self._drawing = True
        self._link.write(_ENTER)
        self._terminal.resize(self._terminal.size)

    def write(self, data: str) -> None:
        if data == _BELL:
            self._terminal.ring()
            return
        if not self._frame:
            self._loop.call_soon(self.flush)  # Textual does not always.
        self._frame.append(data)

    def flush(self) -> None:
        frame, self._frame = "".join(self._frame), []
        if frame and self._drawing:
            self._terminal.draw(frame)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def disable_input(self) -> None:
        """Input is pushed by the visit, which stops by itself."""

    def stop_application_mode(self) -> None:
        self._drawing = False
        self._link.write(_LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would start a browser on the host."""

    def deliver_binary(self, binary: BinaryIO | TextIO, **options: object) -> None:
        """It would write to the host's disk."""
        binary.close()


class RemoteTerminal:
    """Runs one app on a guest's terminal."""

    driver_class = _LinkDriver

    def __init__(self, link: Connection, colour_depth: int, no_colour: bool) -> None:
        self.link = link
        self.size = link.size
        #: The first screen is drawn, so that keys typed ahead are not lost.
        self.ready = False
        self._colour_depth, self._no_colour = colour_depth, no_colour
        self._app: App[str] | None = None
        self._missed_frames = self._missed_bell = False
        self._stopped = False

    async def run(self, app: AppWithoutCrashReport) -> None:
        """Until the app exits. If it crashes, raise the error, where Textual would print it on the host's terminal."""
        if self._stopped:
            return
        _terminal.set(self)
        self._app = app
        app.console._color_system = _COLOUR_SYSTEMS[self._colour_depth]
        app.use_colour(not self._no_colour)
        vars(app).update(_fatal_error=app._close_messages_no_wait, _print_error_renderables=app._exit_renderables.clear)
        try:
            await app.run_async(size=self.size)
        finally:
            # These are keyed by the app's own objects, and would keep the lines of a hundred departed guests.
            StylesCache.get_inner_outer.cache_clear()
            ANSIToTruecolor.truecolor_style.cache_clear()
        if app.crash:
            raise app.crash

    def stop(self) -> None:
        self._stopped = True
        if self._app:
            self._app.exit()

    def send(self, event: Message) -> None:
        if self._app and self._app._driver:
            self._app._driver.process_message(event)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.send(events.Resize(Size(*size), Size(*size)))

    def draw(self, frame: str) -> None:
        if self.link.stalled:
            self._missed_frames = True
        else:
            self.link.write(frame)
        if not self.ready:
            self.ready = True
            self.link.wake()

    def ring(self) -> None:
        if self.link.stalled:
            self._missed_frames = self._missed_bell = True
        else:
            self.link.write(_BELL)

    def catch_up(self) -> None:
        """Once a stalled client reads again, one whole frame stands for all those that were dropped."""
        if self._missed_frames and self._app and not self.link.stalled:
            if self._missed_bell:
                self.link.write(_BELL)
            self._missed_frames = self._missed_bell = False
            self._app.call_later(self._app.refresh)
