"""From a fight's history to its story and to a finished page, here or in another process."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.story.story import Story, story_of
from encounters.views.viewer import Viewer
from tui.story.markdown import as_markdown
from tui.story.web_page import as_html


def story_page(history: History, viewer: Viewer, html: bool) -> str:
    story = story_of(history, viewer)
    return as_html(story) if html else as_markdown(story)


class Packed(NamedTuple):
    """A history as plain data, which can be sent to another process."""

    header: Mapping[str, object]
    steps: list[Mapping[str, object]]

    @classmethod
    def of(cls, history: History) -> Self:
        return cls(history.header.document(), [step.table for step in history.steps])

    def story(self, viewer: Viewer) -> Story:
        history = History(Header.read(dict(self.header)), from_file=True)
        for step in self.steps:
            history.add(dict(step))
        return story_of(history, viewer)
