"""A simulation that runs in another process while a screen stays responsive."""

from collections.abc import Callable
from contextlib import closing
from contextvars import copy_context
from queue import SimpleQueue
from threading import Thread
from time import monotonic

from textual.message import Message

from encounters.simulation.position import Position
from encounters.simulation.result import Result
from encounters.simulation.running import Pool
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable

#: Always the same, so that the figures move only when the fight does. It has nothing to do with a table's dice.
SEED = 1
#: A verdict from fewer fights would only mislead, unless time is up.
_FEWEST_TOLD = 30
_SECONDS_BETWEEN_NEWS = 0.25

Question = Callable[[], Position]


class News(Message, bubble=False):
    """The result so far, or else why there is none."""

    def __init__(self, question: Question, result: Result | None, finished: bool, trouble: str = "") -> None:
        super().__init__()
        self.question = question
        self.result = result
        self.finished = finished
        self.trouble = trouble


class Background:
    """Answers the latest question, up to a number of fights or of seconds, and then sleeps. No method blocks."""

    def __init__(self, post: Callable[[News], object], fights: int, seconds: float) -> None:
        self._post = post
        self._fights = fights
        self._seconds = seconds
        #: News of any other question is stale.
        self.question: Question | None = None
        #: True for a new question, False to end.
        self._calls: SimpleQueue[bool] = SimpleQueue()
        self._thread: Thread | None = None

    def ask(self, question: Question | None) -> None:
        """The question is put in another thread. None only drops the one before."""
        self.question = question
        if question and not self._thread:
            self._thread = Thread(target=copy_context().run, args=(self._serve,), daemon=True)
            self._thread.start()
        if question:
            self._calls.put(True)

    def close(self) -> None:
        self.question = None
        self._calls.put(False)

    def _serve(self) -> None:
        with closing(Pool(1, aside=True)) as pool:
            while self._calls.get():
                if (question := self.question) and self._calls.empty():
                    try:
                        self._answer(question, pool)
                    except Refused as refusal:
                        self._post(News(question, None, True, str(refusal)))
                    except Exception as error:  # A game's bug must not take the evening's fight down with it.
                        trouble = _("The simulation failed: {error}", error=printable(repr(error)))
                        self._post(News(question, None, True, trouble))

    def _answer(self, question: Question, pool: Pool) -> None:
        began = told = monotonic()
        for result in pool.run(question(), self._fights, SEED):
            if self.question is not question:
                return
            now = monotonic()
            if result.fights == self._fights or (result.fights and now - began > self._seconds):
                self._post(News(question, result, True))
                return
            if result.fights >= _FEWEST_TOLD and now - told > _SECONDS_BETWEEN_NEWS:
                told = now
                self._post(News(question, result, False))
