"""A fighter in full: how it stands, then its sheet."""

from collections.abc import Iterator

from encounters.views.cards import CardView
from encounters.views.describing import facts, in_words
from encounters.views.naming import side_in_words
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.schema import kinds_of
from systems.core.sheets.sheet import Sheet
from systems.core.wording.language import _, colon
from tui.controls.text import Page
from tui.widgets.gauges import figure

_BLANK = ("", "plain")


def card_page(card: CardView) -> Page:
    about = [side_in_words(card.side), card.card.role, card.player, card.looks, _("hidden") if card.hidden else ""]
    page = [(" · ".join(filter(None, about)), "strong")]
    if gauges := [f"{gauge.label}{colon()} {figure(gauge)}" for gauge in card.card.gauges]:
        page.append(("   ".join(gauges), "plain"))
    if stats := [f"{label} {value}".strip() for label, value in card.card.stats if _is_news(card, label)]:
        page.append((" · ".join(stats), "plain"))
    page += [(" · ".join(card.upkeep), "good")] if card.upkeep else []
    page += [(tag.text, "caution") for tag in card.card.tags] + [(effect.text, "talk") for effect in card.effects]
    page += [(_("seen as {alias}", alias=card.alias), "talk")] if card.alias else []
    page += [_BLANK, (_("Notes"), "heading"), (_(card.notes), "plain")] if card.notes else []
    return [*page, *(_sheet(card.system, card.sheet) if card.sheet else ())]


def _is_news(card: CardView, label: str) -> bool:
    """A figure of the card that the sheet does not repeat, such as a defence with all that counts in it."""
    sheet, term = card.sheet, card.system.term
    values = {key: getattr(sheet, key) for key in kinds_of(type(sheet))} if sheet else {}
    scores = [name for value in values.values() if isinstance(value, dict) for name in value]
    things = [getattr(item, "name", "") for value in values.values() if isinstance(value, tuple) for item in value]
    return label not in map(term, (*values, *scores, *things))


def _sheet(system: System, sheet: Sheet) -> Iterator[tuple[str, str]]:
    if scores := [f"{fact.label} {fact.text}".strip() for fact in facts(system, sheet) if not fact.long]:
        # Spaces that do not break keep each figure with its name.
        row = " · ".join(score.replace(" ", "\xa0") if len(score) < 30 else score for score in scores)
        yield from (_BLANK, (_("Scores"), "heading"), (row, "plain"))
    for key, kind in kinds_of(type(sheet)).items():
        value = getattr(sheet, key)
        if isinstance(kind, kinds.ListOf) and isinstance(kind.item, kinds.Record):
            lines = [in_words(system, kind.item, item) for item in value or ()]
        else:
            lines = (
                [in_words(system, kind, value)] if isinstance(kind, kinds.ListOf | kinds.Scores | kinds.Record) else []
            )
        if any(lines):
            title = system.term(key)
            yield from (_BLANK, (title[:1].upper() + title[1:], "heading"), *((line, "plain") for line in lines))
