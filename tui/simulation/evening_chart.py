"""An evening at a glance: where the party breaks, and what it has left after each fight."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from encounters.simulation.comparison import Comparison
from encounters.simulation.costs import ALIVE, HEALTH, UNHURT
from encounters.simulation.result import Result
from systems.core.wording.language import _
from tui.phrases import decimal, percent
from tui.simulation.charts import bar, fairest_of, graded, interval, plain_table, short_name
from tui.simulation.verdict import evening_grade, evening_verdict, supply_in_words

_MOST_SUPPLIES = 4


def _title(result: Result) -> Text:
    about = _("{runs} {runs:evening|evenings}, seed {seed}", runs=result.fights, seed=result.seed)
    return Text.assemble((_("{count} fights in a row", count=len(result.stages)), "bold"), " · ", (about, "dim"))


def _headline(result: Result) -> Text:
    return graded(evening_verdict(result), *evening_grade(result))


def _label(number: int, stage: Result) -> Text:
    return short_name(f"{number} {_(stage.position.title)}")


def _course(result: Result) -> Table:
    table = plain_table(_("Fight"), _("Still going"), "", _("Wins it"), _("Breaks here"), _("A death"))
    for number, stage in enumerate(result.stages, 1):
        party = stage.position.party
        won, broke = stage.wins[party], stage.fights - stage.wins[party]
        table.add_row(
            _label(number, stage),
            bar(result.share(won), 14, "cyan"),
            Text(percent(result.share(won)), "bold"),
            percent(stage.chance(party)) if stage.fights else "–",
            Text(percent(result.share(broke)) if broke else "–", "bold red" if number == result.breaks_at else ""),
            percent(stage.share(died)) if (died := stage.tally.any_died[party]) else "–",
        )
        if (hours := stage.position.rest_after) and number < len(result.stages):
            table.add_row(Text("  " + _("rest, {hours} h", hours=hours), "dim"))
    return table


def _reserves(result: Result) -> list[Table]:
    """Health first, then what the evening draws on most."""
    won = [(number, stage.left) for number, stage in enumerate(result.stages, 1) if stage.left]
    lowest: dict[str, float] = {}
    for _number, left in won:
        for name, (own, most) in left.items():
            lowest[name] = min(own / most, lowest.get(name, 1))
    names = [name for name, share in lowest.items() if share < 0.995 or name in (HEALTH, UNHURT)]
    names.sort(key=lambda name: (name not in (HEALTH, UNHURT), name == ALIVE, lowest[name]))
    names = names[:_MOST_SUPPLIES]
    tables = []
    for pair in (names[start : start + 2] for start in range(0, len(names), 2)):
        table = plain_table(_("Left after a win"), left=(0,))
        for name in pair:
            table.add_column(short_name(supply_in_words(result, name), 14), no_wrap=True)
            table.add_column(justify="right", no_wrap=True)
        for number, left in won:
            cells = [cell for name in pair for cell in _gauge(name, *left.get(name, (0, 0)))]
            table.add_row(_label(number, result.stages[number - 1]), *cells)
        tables.append(table)
    return tables


def _gauge(name: str, left: float, most: float) -> tuple[Text, str]:
    share = min(1, left / most) if most else 0
    colour = "green" if share > 0.6 else "yellow" if share > 0.3 else "red"
    return bar(share, 10, colour), percent(share) if name == HEALTH else f"{decimal(left)}/{most:.0f}"


def evening_report(result: Result) -> RenderableType:
    parts: list[RenderableType] = [_title(result), _course(result), *_reserves(result)]
    return Group(*(piece for part in parts for piece in (part, Text())), _headline(result))


def evening_in_brief(result: Result) -> RenderableType:
    """For a screen, where the verdict comes first and the frame gives the count."""
    return Group(_headline(result), *(piece for part in (_course(result), *_reserves(result)) for piece in ("", part)))


def evenings_compared(comparison: Comparison) -> RenderableType:
    key, results, fairest = comparison.key, comparison.results, comparison.fairest
    table = plain_table(
        "", "", "", _("Wins them all"), _("95 % interval"), _("Most often breaks in"), left=(0, 1, 2, 5)
    )
    for value, result in results.items():
        table.add_row(
            "▶" if value == fairest else "",
            short_name(value, 12),
            bar(result.share(result.cleared), 10, evening_grade(result)[1]),
            percent(result.share(result.cleared)),
            interval(result.cleared, result.fights),
            _label(at, result.stages[at - 1]) if (at := result.breaks_at) else "–",
            style="bold" if value == fairest else "",
        )
    ending = fairest_of(comparison, _headline)
    return Group(_title(next(iter(results.values()))), "", Text(key, "bold"), table, "", *ending)
