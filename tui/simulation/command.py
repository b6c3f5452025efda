"""What `fracas simulate` does, once its options are read."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from encounters.disk import require_free, shown
from encounters.simulation.comparison import Comparison
from encounters.simulation.evening import position_of, wherever_it_fits, with_one_party
from encounters.simulation.kept_fight import keep
from encounters.simulation.picking import read_pick
from encounters.simulation.position import Position, Source, seated
from encounters.simulation.result import Result
from encounters.simulation.running import Pool
from encounters.simulation.tally import Tally
from encounters.simulation.variants import split_setting, values_in, varied
from systems.core.errors import Refused
from systems.core.sheets.schema import Data
from systems.core.wording.language import _


class _Variant(NamedTuple):
    source: Source
    position: Position


@dataclass
class Request:
    fights: int
    seed: int
    jobs: int | None
    settings: list[str]
    vary: str | None
    tactics: list[str]
    rounds: int | None
    keep: str | None
    save: Path | None
    as_json: bool
    rest: int = 0
    rest_after: tuple[int, ...] = ()


def run(sources: list[Source], request: Request) -> None:
    """Everything is checked before the first fight, so that a slip never costs a long run."""
    key, variants = _variants(with_one_party(sources), request)
    wanted = request.keep or ("typical" if request.save else None)
    if wanted and len(sources) > 1:
        raise Refused(_("--keep and --save take one fight. Simulate that encounter alone."))
    picks = {value: read_pick(wanted, own.position, request.fights) for value, own in variants.items() if wanted}
    if request.save:
        require_free(request.save)
    results = _play(variants, request)
    played, asked = sum(result.fights for result in results.values()), request.fights * len(variants)
    if played < asked:
        print(_("Stopped after {played} of {asked} fights.", played=played, asked=asked), file=sys.stderr)
    nearest = min(results, key=lambda value: results[value].imbalance)
    comparison = Comparison(key, results, nearest, finished=played == asked)
    kept, trouble = None, None
    if picks and played:
        index, variant = picks[nearest].index(results[nearest]), variants[nearest]
        try:
            kept = index, keep(variant.source, variant.position, request.seed, index, request.save)
        except Refused as refusal:
            trouble = refusal  # The result is still worth printing.
    if request.as_json:
        print(json.dumps(_as_json(comparison, kept) | {"interrupted": played < asked}))
    elif played:
        _show(comparison, kept)
    if trouble:
        raise trouble


def _variants(sources: list[Source], request: Request) -> tuple[str, dict[str, _Variant]]:
    for setting in request.settings:
        sources = _varied(sources, *split_setting(setting, "Cultist.count=5"))
    key, evenings = "", {"": sources}
    if request.vary is not None:
        key, values = split_setting(request.vary, "Cultist.count=1..8")
        evenings = {value: _varied(sources, key, value) for value in values_in(values)}
    variants = {}
    for value, own in evenings.items():
        tables = [seated(source) for source in own]
        position = position_of(tables, request.tactics, request.rounds, request.rest, request.rest_after)
        variants[value] = _Variant(tables[0], position)
    return key, variants


def _varied(sources: list[Source], key: str, value: str) -> list[Source]:
    changed = wherever_it_fits(sources, lambda source: varied(source, key, value))
    return [new or old for new, old in zip(changed, sources, strict=True)]


def _play(variants: dict[str, _Variant], request: Request) -> dict[str, Result]:
    """After Ctrl+C, the results so far; the first is there even if it has no fight."""
    first = next(iter(variants))
    results = {first: Result(variants[first].position, request.seed, Tally())}
    with (
        suppress(KeyboardInterrupt),
        closing(Pool(request.jobs)) as pool,
        _progress(request.fights * len(variants)) as show,
    ):
        for done, (value, variant) in enumerate(variants.items()):
            for result in pool.run(variant.position, request.fights, request.seed):
                if result.fights:
                    results[value] = result
                show(done * request.fights + result.fights)
    return results


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (BarColumn(24), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn(_("Ctrl+C stops here")))
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as progress:
        task = progress.add_task("", total=total)
        yield lambda done: progress.update(task, completed=done)


def _as_json(comparison: Comparison, kept: tuple[int, Path] | None) -> Data:
    key, results, nearest, _finished = comparison
    document = results[nearest].as_json()
    if key:
        variants = [{"value": value, **result.as_json()} for value, result in results.items()]
        document |= {"vary": key, "fairest": comparison.fairest, "variants": variants}
    if kept:
        document["kept"] = {"index": kept[0], "path": str(kept[1])}
    return document


def _show(comparison: Comparison, kept: tuple[int, Path] | None) -> None:
    from rich.console import Console

    from tui.simulation.charts import compared, report
    from tui.simulation.evening_chart import evening_report, evenings_compared

    first = next(iter(comparison.results.values()))
    one, several = (evening_report, evenings_compared) if first.position.later else (report, compared)
    Console(highlight=False).print(several(comparison) if comparison.key else one(first))
    if kept:
        print(_("Fight {index} is saved, for “fracas replay”, as {path}", index=kept[0], path=shown(kept[1])))
