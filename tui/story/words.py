"""The sentences that every layout of a story shares."""

from collections.abc import Iterator
from itertools import accumulate

from encounters.story.highlights import Highlight
from encounters.story.luck import Luck
from encounters.story.story import Hero, Point, Story
from encounters.table.lookahead.words import estimate
from encounters.views.naming import outcome_in_words, side_in_words
from systems.core.play.fight import DRAW
from systems.core.wording.language import N_, _
from tui.phrases import percent

#: From the least luck that earns each word.
_RALLY = 0.25
_LUCK = (
    (0.95, N_("Charmed")),
    (0.7, N_("Lucky")),
    (0.3, N_("Fair dice")),
    (0.05, N_("Unlucky")),
    (0, N_("Cursed")),
)


def chance_at(point: Point) -> str:
    return percent(point.chance) if point.decided else estimate(point.chance)


def outcome(story: Story) -> str:
    return outcome_in_words(story.winner, story.rounds)


def gist(story: Story) -> str:
    """The shape of the curve, in a sentence or two."""
    open_points = [point for point in story.curve if not point.decided]
    if len(open_points) < 2:
        return ""
    first, last = open_points[0], open_points[-1]
    low, high = (extreme(open_points, key=lambda point: point.chance) for extreme in (min, max))
    start = chance_at(first)
    if not story.winner or story.winner == DRAW:
        return _("The party began with a chance of {start}, and came to {chance}.", start=start, chance=chance_at(last))
    won = story.winner == story.party
    turn = low if won else high
    against = 1 - turn.chance if won else turn.chance
    if against <= 0.15:
        text = (
            N_("It was never in doubt: the party's chance never fell below {chance}.")
            if won
            else N_("It was a lost cause: the party's chance never rose above {chance}.")
        )
    elif abs(turn.chance - first.chance) < 0.08 and (rally := _rally(open_points, won)):
        turn = rally
        text = (
            N_("The party began at {start}, rose, fell back to {chance} in round {round}, and won.")
            if won
            else N_("The party began at {start}, sank, fought back to {chance} in round {round}, and lost.")
        )
    elif abs(turn.chance - first.chance) < 0.08:
        text = (
            N_("The party began with a chance of {start}, and never looked back.")
            if won
            else N_("The party began with a chance of {start}, and it only slipped away.")
        )
    elif against >= 0.65:
        text = (
            N_("Snatched from defeat. The party began at {start}, sank to {chance} in round {round}, and won.")
            if won
            else N_("So near. The party began at {start}, climbed to {chance} in round {round}, and lost.")
        )
    else:
        text = (
            N_("The party began with a chance of {start}. At the worst, in round {round}, it was {chance}.")
            if won
            else N_("The party began with a chance of {start}. At the best, in round {round}, it was {chance}.")
        )
    return _(text, start=start, chance=chance_at(turn), round=max(1, turn.round))


def _rally(points: list[Point], won: bool) -> Point | None:
    """The end of the losers' greatest recovery, if they made one worth telling."""
    theirs = [1 - point.chance if won else point.chance for point in points]
    gains = [chance - lowest for chance, lowest in zip(theirs, accumulate(theirs, min), strict=True)]
    return points[gains.index(max(gains))] if max(gains) >= _RALLY else None


def curve_title(story: Story) -> str:
    return _("Chance of winning for {side}", side=side_in_words(story.party))


def when(story: Story, moment: Highlight) -> str:
    return _("Round {round}", round=story.curve[moment.place].round)


def change(story: Story, moment: Highlight) -> float:
    return story.curve[moment.place].chance - story.curve[max(0, moment.place - 1)].chance


def swing(story: Story, moment: Highlight) -> str:
    before, after = chance_at(story.curve[max(0, moment.place - 1)]), chance_at(story.curve[moment.place])
    return after if before == after else f"{before} → {after}"


def telling(moment: Highlight) -> str:
    return f"{moment.text} {moment.remark}".strip()


def luck_word(luck: Luck) -> str:
    return _(next(word for least, word in _LUCK if luck.beats >= least))


def luck_figure(luck: Luck) -> str:
    if luck.beats >= 0.5:
        text, share = N_("{count} {count:roll|rolls}, better than {share} of tries with the same dice"), luck.beats
    else:
        text, share = N_("{count} {count:roll|rolls}, worse than {share} of tries with the same dice"), 1 - luck.beats
    return _(text, share=estimate(share), count=luck.rolls)


def about(hero: Hero) -> str:
    return ", ".join(filter(None, (hero.player, hero.looks)))


def facts(story: Story, hero: Hero) -> Iterator[tuple[str, str]]:
    for label, moment in ((_("Best moment"), hero.best), (_("Worst moment"), hero.worst)):
        if moment:
            yield label, f"{when(story, moment)}. {telling(moment)}"
    if hero.luck:
        yield _("Luck"), f"{luck_word(hero.luck)}. {luck_figure(hero.luck)}."


def by_round(story: Story) -> list[tuple[str, str]]:
    """The chance at the start and as rounds ended: a dozen figures at most."""
    ends = list({point.round: point for point in story.curve}.values())
    kept = {*ends[:: -(-len(ends) // 11) or 1], *ends[-1:]}
    return [(str(point.round) if point.round else _("Start"), chance_at(point)) for point in ends if point in kept]


def method(story: Story) -> str:
    how = _("Each chance is an estimate, from fights played on from that moment by Fracas's tactics.")
    whose = (
        _("This is the GM's copy: it may tell secrets.")
        if story.has_secrets
        else _("A foe counts only from when it was first seen.")
    )
    return f"{how} {whose}"
