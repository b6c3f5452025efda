"""From a save to a finished page."""

from encounters.saves.history import History
from encounters.story.story import story_of
from encounters.views.viewer import Viewer
from tui.story.markdown import as_markdown
from tui.story.web_page import as_html


def story_page(history: History, viewer: Viewer, html: bool) -> str:
    story = story_of(history, viewer)
    return as_html(story) if html else as_markdown(story)
