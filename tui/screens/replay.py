"""A saved fight, step by step, on the same panes as a live one."""

from collections.abc import Sequence
from functools import partial

from textual import work
from textual.timer import Timer

from encounters.opening import branch
from encounters.saves.history import History
from encounters.story.story import Story
from encounters.views.event_words import Line
from encounters.views.view import Viewpoint
from encounters.views.viewer import GM, SPECTATOR, Viewer
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import fold
from tui.keymap import shown_key
from tui.screens.board import BoardScreen
from tui.screens.timeline import Timeline, TimelinePane
from tui.simulation.other_process import OtherProcess
from tui.story import words
from tui.story.pages import Packed
from tui.story.screen import StoryScreen

_PACE = 0.9


class ReplayScreen(BoardScreen):
    def __init__(self, history: History, viewer: Viewer = GM, notices: Sequence[str] = ()) -> None:
        self.timeline_pane = TimelinePane(self.go_to, self._go_to_turn)
        super().__init__(self.timeline_pane)
        self.history = history
        #: One who came as a player stays a player.
        self._is_gm = viewer.is_gm
        self._look_as(viewer)
        self.position = 0
        self.notices = [Line(notice, "notice") for notice in notices]
        self._timer: Timer | None = None
        #: Each viewer's, once it has been worked out, or else why it could not be.
        self._stories: dict[Viewer, Story | str] = {}
        #: The turning point last jumped to, and the position that shows it.
        self._turn = (-1, -1)

    def _look_as(self, viewer: Viewer) -> None:
        self._viewpoint = Viewpoint(viewer)
        self.timeline = Timeline(self.history, self._viewpoint)

    def on_mount(self) -> None:
        self.go_to(0)
        self._work_out_story()

    @property
    def story(self) -> Story | None:
        story = self._stories.get(self._viewpoint.viewer)
        return story if isinstance(story, Story) else None

    @work(exclusive=True)
    async def _work_out_story(self) -> None:
        viewer = self._viewpoint.viewer
        if viewer not in self._stories:
            try:
                with OtherProcess() as process:
                    self._stories[viewer] = await process.run(Packed.of(self.history).story, viewer)
            except Refused as refusal:
                self._stories[viewer] = str(refusal)
            self.paint()

    def _next_turn(self) -> None:
        """Several turning points can share a step, which under `auto` is a whole round."""
        if story := self.story:
            places = [self.timeline.position_of(story.curve[turn.place].depth) for turn in story.turning_points]
            last, at = self._turn
            ahead = (index for index, place in enumerate(places) if place > self.position)
            if places:
                self._go_to_turn((last + 1) % len(places) if at == self.position else next(ahead, 0))

    def _go_to_turn(self, index: int) -> None:
        if story := self.story:
            turn = story.turning_points[index]
            lead = _("Turning point {number}: {swing}", number=index + 1, swing=words.swing(story, turn))
            self.notices = [Line(f"{lead}. {words.telling(turn)}", "notice")]
            self.go_to(self.timeline.position_of(story.curve[turn.place].depth))
            self._turn = (index, self.position)

    def go_to(self, position: int) -> None:
        position = max(0, min(position, len(self.timeline) - 1))
        try:
            view = self._viewpoint.view(self.history, self.timeline.depths[position])
        except Refused as bad:
            if not hasattr(self, "view"):
                self.fracas.fail(str(bad))
                return
            self.notices = [Line(str(bad), "warning")]
        else:
            self.position = position
            self.show_view(view)
            self.lineup.follow(None)
            self.log_pane.to_end()
        self.paint()

    def paint(self) -> None:
        if not hasattr(self, "view"):
            return
        super().paint()
        self.log_pane.show(self.view.log, self.notices)
        keys = self.fracas.keymap.keys
        self.timeline_pane.hints = [
            (shown_key(keys[name]), label, partial(self.press, keys[name]))
            for name, label in (("replay_turn", _("turning point")), ("replay_story", _("story")))
        ]
        self.timeline_pane.show(self.timeline, self.position, self.view, self._stories.get(self._viewpoint.viewer))
        named = [
            ("replay_play", _("pause") if self._timer else _("play")),
            ("replay_search", _("search")),
            *([("replay_next", _("next"))] if self.log_pane.sought else []),
            *([("replay_branch", _("branch")), ("replay_view", _("view as"))] if self._is_gm else []),
            ("quit", _("leave")),
        ]
        hints = [("right", "←→", _("step")), ("down", "↑↓", _("round"))]
        hints += [(keys[name], keys[name], label) for name, label in named]
        self.line.show([(shown_key(shown), label, partial(self.press, key)) for key, shown, label in hints])

    def press(self, key: str) -> None:
        self.notices = []
        if self.line.is_open:
            self._type(key)
            self.paint()
            return
        was_playing, name = self._stop(), self.fracas.keymap.ids_on("replay").get(key)
        places = {
            "left": self.position - 1,
            "right": self.position + 1,
            "enter": self.position + 1,
            "home": 0,
            "end": len(self.timeline),
            "up": self.timeline.round_before(self.position),
            "down": self.timeline.round_after(self.position),
        }
        if key in places:
            self.go_to(places[key])
        elif name == "replay_play" and not was_playing:
            self._timer = self.set_interval(_PACE, self._tick)
        elif name == "replay_search" or key == "/":
            self.line.open(_("Search:"))
        elif name == "replay_turn":
            self._next_turn()
        elif name == "replay_story":
            self.app.push_screen(StoryScreen(self.history, self._viewpoint.viewer, self.story))
        elif name == "replay_next":
            self._search()
        elif name == "replay_view" and self._is_gm:
            self._next_viewer()
        elif name == "replay_branch" and self._is_gm:
            self._branch()
        elif not self.browse(key) and (name == "quit" or key == "escape"):
            self.fracas.leave()
        self.paint()

    def _tick(self) -> None:
        if self.position >= len(self.timeline) - 2:
            self._stop()
        self.go_to(self.position + 1)

    def _stop(self) -> bool:
        timer, self._timer = self._timer, None
        if timer:
            timer.stop()
        return bool(timer)

    def _type(self, key: str) -> None:
        if key not in ("enter", "escape"):
            self.line.edit(key)
            return
        self.line.close()
        self.log_pane.sought = fold(self.line.text) if key == "enter" else ""
        self._search()

    def _search(self) -> None:
        if sought := self.log_pane.sought:
            found = self.timeline.find(sought, self.position)
            self.notices = [] if found is not None else [Line(_("That is nowhere in the log."), "warning")]
            self.go_to(self.position if found is None else found)

    def _next_viewer(self) -> None:
        fighters = self.history.fight_at(self.history.head.number).fighters.values()
        viewers = [
            GM,
            *(Viewer(name) for name in sorted({fighter.player for fighter in fighters if fighter.player})),
            SPECTATOR,
        ]
        depth = self.timeline.depths[self.position]
        self._look_as(viewers[(viewers.index(self._viewpoint.viewer) + 1) % len(viewers)])
        self.go_to(self.timeline.position_of(depth))
        self._turn = (-1, -1)
        self._work_out_story()

    def _branch(self) -> None:
        try:
            table = branch(self.history, self.history.path[self.timeline.depths[self.position]])
        except Refused as refusal:
            self.notices = [Line(str(refusal), "warning")]
        else:
            table.notices.append(_("This is a new fight, with dice of its own. The original is untouched."))
            self.fracas.sit_at(table)
