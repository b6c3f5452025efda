"""Health and points, as bars and marks."""

from encounters.views.cards import CardView
from systems.core.state.cards import Gauge
from systems.core.state.fighter import UP
from tui.widgets.drawing import Row, Span

_CONDITION_INKS = {"unhurt": "good", "hurt": "good", "badly hurt": "caution", "near collapse": "bad"}
_CONDITION_MARKS = {"unhurt": "●", "hurt": "◕", "badly hurt": "◑", "near collapse": "◔"}
_MOST_PIPS = 6


def health_ink(card: CardView) -> str:
    return _CONDITION_INKS[card.condition] if card.status == UP else "dim"


def mark(card: CardView) -> Span:
    """One cell that says how a fighter is doing."""
    return Span(_CONDITION_MARKS[card.condition] if card.status == UP else "×", health_ink(card))


def bar(gauge: Gauge, width: int, ink: str) -> Row:
    value = min(max(gauge.value, 0), gauge.most)
    # Never full once scratched, never empty while something is left.
    full = (
        0 if value <= 0 else width if value == gauge.most else min(width - 1, max(1, round(width * value / gauge.most)))
    )
    return [Span("█" * full, ink), Span("░" * (width - full), "rule")]


def figure(gauge: Gauge) -> str:
    return f"{gauge.value}/{gauge.most}".replace("-", "−")


def health_text(card: CardView) -> str:
    """Its points if it has any that may be shown, or else how it looks."""
    return next((figure(gauge) for gauge in card.card.gauges[:1] if not gauge.pips), card.looks)


def vitals(card: CardView) -> Row:
    """In one row: its health, and what ails it."""
    ails = [Span(effect.brief, "talk") for effect in card.effects]
    ails += [Span(tag.text, "alarm") for tag in card.card.tags if tag.alarming]
    return [Span(health_text(card), health_ink(card)), *(span for ail in ails for span in (Span(" · ", "rule"), ail))]


def minor_gauge(gauge: Gauge, labelled: bool) -> Row:
    label = [Span(gauge.label + " ", "dim")]
    if not gauge.pips:
        return [*label, Span(figure(gauge))]
    left = min(max(gauge.value, 0), gauge.most)
    pips = "◆" * left + "◇" * (gauge.most - left) if gauge.most <= _MOST_PIPS else f"◆{figure(gauge)}"
    return [*(label if labelled else ()), Span(pips, "caution")]
