"""The story as one HTML file. It loads nothing and runs nothing, and its own policy tells the browser so."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from encounters.story.highlights import Highlight
from encounters.story.story import Hero, Story
from systems.core.play.fight import DRAW
from systems.core.wording.language import _, language
from tui.story import words

_MOST_TICKS = 14


def as_html(story: Story) -> str:
    mood = "open" if story.winner in ("", DRAW) else "up" if story.winner == story.party else "down"
    style = Path(__file__).with_name("story.css").read_text(encoding="utf-8")
    body = "\n".join((*_curve(story), *_turning_points(story), *_heroes(story)))
    return f"""<!doctype html>
<html lang="{language.get()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(story.title)}</title>
<style>
{style}</style>
</head>
<body>
<main>
<header>
<p class="label">{escape(story.game)} · {escape(story.date)}</p>
<h1>{escape(story.title)}</h1>
<p class="outcome {mood}">{escape(words.outcome(story))}</p>
<p class="gist">{escape(words.gist(story))}</p>
</header>
{body}
<footer>{escape(words.method(story))}</footer>
</main>
</body>
</html>
"""


def _curve(story: Story) -> Iterator[str]:
    """Only the lines are SVG, and stretch. The labels are text, so that they keep their size on a phone."""
    if len(story.curve) < 2:
        return
    last = max(1.0, story.curve[-1].time)
    places = [(100 * point.time / last, 100 - 100 * point.chance) for point in story.curve]
    line = " ".join(f"{x:.2f},{y:.1f}" for x, y in places)
    area = f"{places[0][0]:.2f},50 {line} {places[-1][0]:.2f},50"
    rounds = range(0, round(last), -(-round(last) // _MOST_TICKS))
    figures = "; ".join(f"{name}: {chance}" for name, chance in words.by_round(story))
    yield f'<section><h2>{escape(words.curve_title(story))}</h2><div class="chart">'
    yield f'<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{escape(figures)}">'
    yield from (f'<path class="grid" d="M{100 * number / last:.2f} 0V100"/>' for number in rounds)
    yield '<path class="grid" d="M0 0H100V100H0"/><path class="even" d="M0 50H100"/>'
    for mood, top in (("up", 0), ("down", 50)):
        yield f'<svg y="{top}" height="50" viewBox="0 {top} 100 50" preserveAspectRatio="none">'
        yield f'<polygon class="{mood}" points="{area}"/></svg>'
    yield f'<polyline points="{line}"/></svg>'
    yield from (f'<span class="y" style="top:{100 - chance}%">{chance}&nbsp;%</span>' for chance in (100, 50, 0))
    yield from (f'<span class="x" style="left:{100 * (n + 0.5) / last:.2f}%">{n + 1}</span>' for n in rounds)
    for number, moment in enumerate(story.turning_points, 1):
        x, y = places[moment.place]
        yield (
            f'<a class="badge {_mood(story, moment)}" href="#turn-{number}" style="left:{x:.2f}%;top:{y:.1f}%"'
            f' title="{escape(moment.text)}">{number}</a>'
        )
    yield f'</div><p class="label axis">{escape(_("Round"))}</p></section>'


def _mood(story: Story, moment: Highlight) -> str:
    change = words.change(story, moment)
    return "up" if change > 0 else "down" if change < 0 else "open"


def _turning_points(story: Story) -> Iterator[str]:
    if not story.turning_points:
        return
    yield f'<section><h2>{escape(_("Turning points"))}</h2><ol class="turns">'
    for number, moment in enumerate(story.turning_points, 1):
        yield (
            f'<li id="turn-{number}" class="{_mood(story, moment)}"><span class="badge">{number}</span>'
            f'<div><p class="label">{escape(words.when(story, moment))}</p>{_told(moment)}</div>'
            f"<strong>{escape(words.swing(story, moment))}</strong></li>"
        )
    yield "</ol></section>"


def _told(moment: Highlight) -> str:
    remark = escape(moment.remark)
    return f"<p>{escape(moment.text)}{remark and f' <em>{remark}</em>'}</p>"


def _heroes(story: Story) -> Iterator[str]:
    if story.heroes:
        yield f'<section><h2>{escape(_("The heroes"))}</h2><div class="heroes">'
        yield from (line for hero in story.heroes for line in _hero(story, hero))
        yield "</div></section>"


def _hero(story: Story, hero: Hero) -> Iterator[str]:
    yield f'<article class="{"" if hero.standing else "fallen"}"><h3>{escape(hero.name)}</h3>'
    yield f'<p class="about">{escape(words.about(hero))}</p>'
    for mood, label, moment in (("up", _("Best moment"), hero.best), ("down", _("Worst moment"), hero.worst)):
        if moment:
            yield f'<p class="label {mood}">{escape(label)} · {escape(words.when(story, moment))}</p>{_told(moment)}'
    if luck := hero.luck:
        yield f'<div class="luck"><div class="scale"><i style="left:{100 * luck.beats:.0f}%"></i></div>'
        yield f"<p><b>{escape(words.luck_word(luck))}.</b> {escape(words.luck_figure(luck))}</p></div>"
    yield "</article>"
