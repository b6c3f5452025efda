"""The story on the screen, and the key that writes it as a web page for the players."""

from collections.abc import Iterator
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from encounters.disk import shown, unwritable
from encounters.folders import data_folder
from encounters.saves.history import History
from encounters.saves.savefile import fresh_path
from encounters.story.story import Story
from encounters.views.viewer import SPECTATOR, Viewer
from systems.core.errors import Refused
from systems.core.wording.language import N_, _, colon
from tui.controls.footer import Footer
from tui.controls.screen import FracasScreen
from tui.controls.text import inked, literal, paragraphs
from tui.keymap import bound
from tui.shell import Shell
from tui.simulation.other_process import OtherProcess
from tui.story import words
from tui.story.pages import Packed
from tui.story.plot import chart
from tui.story.web_page import as_html


class StoryScreen(FracasScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("story_write", "write", N_("write a web page for the players")),
        Binding("escape,enter", "leave"),
        bound("quit", "leave"),
    ]

    def __init__(self, history: History, viewer: Viewer, story: Story | None = None) -> None:
        super().__init__()
        self._packed, self._viewer, self.story = Packed.of(history), viewer, story
        self._text, self._note = Static(inked(_("Working out the chances…"), "dim")), Static(id="note")
        self._note.display = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="frame") as frame:
            frame.border_title = inked(_("The story"))
            yield self._text
        yield self._note
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(Footer).offer([("", "↑↓ " + _("scroll")), *self.hints(), ("escape", _("back"))])
        if self.story is None:
            self._work_out()
        self.on_resize()

    def on_resize(self) -> None:
        if self.story:
            self._text.update(paragraphs(list(_page(self.story, min(max(self.app.size.width, 30), 110) - 6))))

    @work
    async def _work_out(self) -> None:
        try:
            with OtherProcess() as process:
                self.story = await process.run(self._packed.story, self._viewer)
        except Refused as refusal:
            self._text.update(literal(str(refusal)))
        self.on_resize()

    def action_write(self) -> None:
        if not self._note.display:
            self._note.display = True
            self._note.update(inked(_("Writing the page, without the GM's secrets…"), "dim"))
            self.app.run_worker(self._write(self.fracas))

    async def _write(self, app: Shell) -> None:
        """It is the app's worker, so that the page is still written if this screen is left meanwhile."""
        story = self.story
        try:
            if story is None or story.has_secrets:
                with OtherProcess() as process:
                    story = await process.run(self._packed.story, SPECTATOR if self._viewer.is_gm else self._viewer)
            done = _("Written for the players: {path}", path=_written(story))
        except Refused as refusal:
            self._note.display = False
            app.say(str(refusal), error=True)
            return
        if self.is_attached:
            self._note.update(inked(done, "good"))
        else:
            app.say(done)


def _written(story: Story) -> str:
    path = data_folder() / "stories" / (fresh_path(story.title).name.partition(".")[0] + ".html")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(as_html(story), encoding="utf-8")
    except OSError as error:
        raise Refused(unwritable(path, error.strerror)) from None
    return shown(path)


def _page(story: Story, width: int) -> Iterator[tuple[str, str]]:
    yield words.outcome(story), "key"
    yield words.gist(story), "plain"
    if len(story.curve) > 1:
        yield from (("", "plain"), (words.curve_title(story), "heading"))
        marks, *body, axis, rounds = chart(story, width, 5)
        yield from ((marks, "key"), *((row, "plain") for row in body), (axis, "plain"), (rounds, "dim"))
    if story.turning_points:
        yield from (("", "plain"), (_("Turning points"), "heading"))
    for number, moment in enumerate(story.turning_points, 1):
        yield f"{number} {words.when(story, moment)}\t{words.swing(story, moment)}. {words.telling(moment)}", "plain"
    for hero in story.heroes:
        yield from (("", "plain"), (f"{hero.name} ({words.about(hero)})", "heading"))
        yield from ((f"{label}{colon()} {text}", "plain") for label, text in words.facts(story, hero))
    yield from (("", "plain"), (words.method(story), "dim"))
