"""Long sums for a screen, done in another process so that no key waits for them."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, Self, TypeVar

from encounters.simulation.worker import Worker
from systems.core.errors import Refused
from systems.core.wording.language import _, language
from systems.core.wording.text import printable

P = ParamSpec("P")
T = TypeVar("T")


class OtherProcess:
    """Use it in a `with` block inside one of Textual's workers: cancelling that ends the process at once."""

    def __init__(self) -> None:
        self._worker: Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        if self._worker:
            self._worker.shutdown()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """In the reader's language. Whatever goes wrong is a `Refused`: a game's bug must not end the evening."""
        try:
            self._worker = self._worker or Worker()
            call = partial(_speaking, language.get(), partial(function, *args, **kwargs))
            return await asyncio.wrap_future(await asyncio.to_thread(self._worker.submit, call))
        except Refused:
            raise
        except Exception as error:
            raise Refused(_("The simulation failed: {error}", error=printable(repr(error)))) from error


def _speaking(code: str, call: Callable[[], T]) -> T:
    language.set(code)
    return call()
