"""The story as one page of Markdown, which reads as well in a terminal or a chat."""

from collections.abc import Iterator

from encounters.report import escaped
from encounters.story.story import Story
from systems.core.wording.language import _, colon
from tui.story import words
from tui.story.plot import chart


def as_markdown(story: Story) -> str:
    opening = [f"# {escaped(story.title)}", "", escaped(f"{story.game} · {story.date}"), ""]
    opening.append(f"**{escaped(words.outcome(story))}.** {words.gist(story)}".strip())
    return "\n".join((*opening, *_curve(story), *_turning_points(story), *_heroes(story), *_method(story))) + "\n"


def _curve(story: Story) -> Iterator[str]:
    if len(story.curve) > 1:
        yield from ("", f"## {escaped(words.curve_title(story))}", "", "```text")
        yield from (line.rstrip() for line in chart(story, 72, 7))
        rounds, chances = zip(*words.by_round(story), strict=True)
        yield from ("```", "", f"| {_('Round')} | {' | '.join(rounds)} |", "|---|" + "--:|" * len(rounds))
        yield f"| {_('Chance')} | {' | '.join(chances)} |"


def _turning_points(story: Story) -> Iterator[str]:
    if story.turning_points:
        yield from ("", f"## {_('Turning points')}", "")
    for number, moment in enumerate(story.turning_points, 1):
        lead = f"{words.when(story, moment)}, {words.swing(story, moment)}"
        yield f"{number}. **{lead}.** {escaped(words.telling(moment))}"


def _heroes(story: Story) -> Iterator[str]:
    if story.heroes:
        yield from ("", f"## {_('The heroes')}")
    for hero in story.heroes:
        yield from ("", f"### {escaped(hero.name)} ({escaped(words.about(hero))})", "")
        yield from (f"- **{label}{colon()}** {escaped(text)}" for label, text in words.facts(story, hero))


def _method(story: Story) -> Iterator[str]:
    if len(story.curve) > 1:
        yield from ("", f"*{words.method(story)}*")
