"""Win chances and cost in three lines, kept up to date while an encounter is edited."""

from rich.text import Text
from textual.widgets import Static

from encounters.encounter import Encounter
from encounters.simulation.position import Position
from encounters.simulation.result import Result
from encounters.views.naming import side_in_words
from systems.core.wording.language import _
from tui.phrases import percent
from tui.simulation.background import Background, News
from tui.simulation.charts import bar, colour_of, headline


class WinMeter(Static):
    DEFAULT_CSS = """
    WinMeter { height: 3; text-wrap: nowrap; text-overflow: ellipsis; }
    WinMeter.-stale { text-opacity: 50%; }
    """

    result: Result | None = None
    _background: Background | None = None

    def show(self, encounter: Encounter | None) -> None:
        """Cheap enough for every edit. The encounter must not be changed afterwards. None clears the meter."""
        if self._background is None:
            self._background = Background(self.post_message, fights=2000, seconds=5)
        self._background.ask((lambda: Position.of(encounter)) if encounter else None)
        if encounter is None:
            self.result = None
            self.update("", layout=False)
        elif self.result is None:
            self.update(Text(_("Working out the chances…")), layout=False)
        self.add_class("-stale")

    def on_news(self, news: News) -> None:
        if self._background and news.question is self._background.question:
            self.result = news.result
            self.set_class(not news.result, "-stale")
            self.update(_lines(news.result, news.finished) if news.result else Text(news.trouble), layout=False)

    def on_unmount(self) -> None:
        if self._background:
            self._background.close()
        self._background = None


def _lines(result: Result, finished: bool) -> Text:
    party = result.position.party
    shares = [f"{side_in_words(side)} {percent(result.chance(side))}" for side in result.position.sides]
    if result.draws:
        shares.append(_("draw {chance}", chance=percent(result.share(result.draws))))
    gauge = bar(result.chance(party), 16, colour_of(result, party))
    return Text.assemble("[", gauge, "] ", " · ".join(shares), "" if finished else " …", "\n", headline(result))
