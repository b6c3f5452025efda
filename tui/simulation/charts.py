"""Results as Rich tables and bars, for the command line and the screen alike. Users' text is never markup."""

from collections.abc import Callable, Sequence
from math import ceil

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from encounters.simulation.comparison import Comparison
from encounters.simulation.result import Result, wilson
from encounters.views.naming import name_in_words, side_in_words
from systems.core.wording.language import _
from systems.core.wording.text import printable
from systems.registry import load_system
from tui.phrases import decimal, percent
from tui.simulation.verdict import footnotes, grade, verdict

_EIGHTHS = " ▏▎▍▌▋▊▉"
_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_LONGEST_NAME = 22
_MOST_BARS = 10


def bar(share: float, width: int, style: str = "") -> Text:
    whole, part = divmod(round(8 * width * share), 8)
    return Text(("█" * whole + _EIGHTHS[part].strip()).ljust(width), style)


def colour_of(result: Result, side: str) -> str:
    return _COLOURS[result.position.sides.index(side) % len(_COLOURS)]


def short_name(text: str, width: int = _LONGEST_NAME, suffix: str = "") -> Text:
    name = Text(printable(text))
    name.truncate(width - len(suffix), overflow="ellipsis")
    return name.append(suffix)


def plain_table(*headings: str, left: Sequence[int] = (0, 1)) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for number, heading in enumerate(headings):
        table.add_column(Text(heading), justify="left" if number in left else "right", no_wrap=True)
    return table


def interval(count: int, fights: int) -> Text:
    low, high = wilson(count, fights)
    return Text(f"{decimal(100 * low)}–{decimal(100 * high)} %", "dim")


def headline(result: Result, closing: bool = False) -> Text:
    return graded(verdict(result, closing), *grade(result))


def graded(sentences: str, words: str, colour: str) -> Text:
    """With the words that give the grade in its colour."""
    text = Text(sentences)
    text.highlight_words([words], f"bold {colour}")
    return text


def conclusion(result: Result, closing: bool = False) -> RenderableType:
    return Group(headline(result, closing), *(Text(note, "dim") for note in footnotes(result.position)))


def wins(result: Result) -> Table:
    table = plain_table(_("Side"), "", _("Wins"), _("95 % interval"))
    rows = [(short_name(side_in_words(side)), count, colour_of(result, side)) for side, count in result.wins.items()]
    if others := result.draws - result.stalemates:
        rows.append((Text(_("nobody left")), others, "dim"))
    if result.stalemates:
        rows.append((Text(_("draw after round {round}", round=result.position.last_round)), result.stalemates, "dim"))
    for name, count, colour in rows:
        share = result.share(count)
        table.add_row(name, bar(share, 26, colour), Text(percent(share), "bold"), interval(count, result.fights))
    return table


def fates(result: Result) -> Table:
    system = load_system(result.position.header["system"])
    fleeing = any(fate.flees for fate in result.fates)
    table = plain_table(_("Fighter"), "", _("Falls"), _("Dies"), *[_("Flees")] * fleeing, _("Deals"), _("Takes"))
    for fate in sorted(result.fates, key=lambda fate: result.position.sides.index(fate.side)):
        colour = colour_of(result, fate.side)
        table.add_row(
            short_name(name_in_words(fate.name, system), suffix=f" ×{fate.copies}" if fate.copies > 1 else ""),
            bar(fate.falls, 12, colour),
            *(percent(chance) if chance else "–" for chance in (fate.falls, fate.dies, *[fate.flees] * fleeing)),
            decimal(fate.dealt),
            decimal(fate.taken),
        )
    return table


def length_bins(rounds: dict[int, int], most: int = _MOST_BARS) -> list[tuple[str, int]]:
    """Even bins; the longest fiftieth of the fights share the last, so that one freak does not flatten the rest."""
    first, last, fights = min(rounds), max(rounds), sum(rounds.values())
    usual, passed = last, 0
    for usual in sorted(rounds):
        passed += rounds[usual]
        if passed >= 0.98 * fights:
            break
    step = ceil((usual - first + 1) / most)
    starts = range(first, usual + 1, step)
    ends = [start - 1 for start in starts[1:]] + [last]
    return [
        (
            str(start) if start == end else f"{start}–{end}",
            sum(count for length, count in rounds.items() if start <= length <= end),
        )
        for start, end in zip(starts, ends, strict=True)
    ]


def lengths(result: Result, most: int = _MOST_BARS) -> Table:
    table = plain_table(_("Last round"), _("mean {rounds}", rounds=decimal(result.mean_rounds)), "", left=(1,))
    bins = length_bins(result.rounds, most)
    tallest = max(count for _label, count in bins)
    for label, count in bins:
        table.add_row(label, bar(count / tallest, 30, "blue"), percent(result.share(count)))
    return table


def _title(result: Result, fights: int) -> Text:
    about = _("{fights} {fights:fight|fights}, seed {seed}", fights=fights, seed=result.seed)
    title = printable(_(result.position.title))
    return Text.assemble((title, "bold"), " · " if title else "", (about, "dim"))


def report(result: Result) -> RenderableType:
    parts = (_title(result, result.fights), wins(result), lengths(result), fates(result))
    return Group(*(piece for part in parts for piece in (part, "")), conclusion(result, closing=True))


def compared(comparison: Comparison) -> RenderableType:
    key, results, fairest = comparison.key, comparison.results, comparison.fairest
    first = next(iter(results.values()))
    party = first.position.party
    table = plain_table(
        "", "", "", _("Wins"), _("95 % interval"), _("A fall"), _("A death"), _("Rounds"), left=(0, 1, 2)
    )
    table.columns[2].header = short_name(side_in_words(party), 14)
    for value, result in results.items():
        won, tally = result.wins.get(party, 0), result.tally
        table.add_row(
            "▶" if value == fairest else "",
            short_name(value, 12),
            bar(result.share(won), 14, grade(result)[1]),
            percent(result.share(won)),
            interval(won, result.fights),
            percent(result.share(tally.any_fell[party])),
            percent(result.share(tally.any_died[party])),
            decimal(result.mean_rounds),
            style="bold" if value == fairest else "",
        )
    return Group(
        _title(first, first.fights),
        "",
        Text(key, "bold"),
        table,
        "",
        *fairest_of(comparison, lambda result: conclusion(result, closing=True)),
    )


def fairest_of(comparison: Comparison, ending: Callable[[Result], RenderableType]) -> list[RenderableType]:
    if not comparison.finished:
        return [Text(_("The comparison was not finished, so it names no fairest value."))]
    if (fairest := comparison.fairest) is None:
        return [Text(_("None of these values is fair: each makes a one-sided fight or a stalemate. Try others."))]
    sentence = _("The fairest is {key}={value}.", key=comparison.key, value=fairest)
    return [Text(sentence), ending(comparison.results[fairest])]
