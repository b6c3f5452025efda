"""A view: all that one viewer may know at one step. Play, replay, reports and SSH all get theirs from here."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import BEGINNING, Asked, BadSave
from encounters.views.cards import CardView
from encounters.views.ground import map_view
from encounters.views.log import Aside, Log
from encounters.views.prompts import OptionView, PromptView, Suggest, offered
from encounters.views.viewer import Sight, Viewer
from systems.core.play.fight import Fight
from systems.core.play.prompts import Choice, Move, Prompt
from systems.core.sheets.schema import write_record
from systems.core.state import common_events as common
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable


class Live(NamedTuple):
    """What only a live table can add to a recorded step."""

    fight: Fight
    prompt: Prompt
    offer: Choice | None
    asides: Sequence[Aside]
    warning: str
    running: bool
    suggestion: Suggest
    #: The fighter and the move that the prompt is a part of.
    doing: tuple[Fighter, Move] | None


class View:
    """Any attribute without an underscore is safe to show to its viewer."""

    def __init__(self, history: History, sight: Sight, stage: Fight, asked: Asked, log: Log, live: Live | None) -> None:
        """`stage` and `asked` are those of the last step whose turn the viewer could see."""
        self._sight, self._stage = sight, stage
        system, gm = sight.fight.system, sight.viewer.is_gm
        self.viewer = sight.viewer
        self.title = _(history.encounter.title)
        self.system_name, self.game = system.name, _(system.title)
        self.round = stage.round
        self.phase = system.phases[stage.phase].name
        #: Each phase's code, and its name for the strip.
        self.phases = [(p.name, system.term((p.title and p.title(stage)) or p.name)) for p in system.phases]
        self.active = sight.ids.get(asked.active.id) if asked.active else None
        self.winner = sight.side(asked.winner) if asked.winner else None
        self.log = log
        #: The number of the step that stands last, for the GM. It would tell a player of lines that they do not see.
        self.step: int | None = None
        self.map = map_view(sight.fight.ground, system.name) if sight.fight.ground else None
        self.prompt: PromptView | None = None
        #: The real prompt is not for this viewer's eyes: `prompt` is the last one that was, and the GM is awaited.
        self.stalled = False
        self.warning = live.warning if live and gm else ""
        #: Tactics are playing everyone.
        self.running = bool(live and live.running and gm)
        offer = live.offer if live else None
        if offer and offer.actor.side == self.winner:
            offer = None
        #: Points that can still be spent on the result just shown.
        self.offers: list[OptionView] = offered(offer, sight) if offer else []
        self._live = live

    @property
    def own_prompt(self) -> PromptView | None:
        """The prompt, if it awaits this viewer."""
        return self.prompt if self.prompt and self.prompt.mine and not self.stalled else None

    @cached_property
    def suggested_offer(self) -> OptionView | None:
        """The offer that its fighter's tactics would take."""
        live = self._live
        if not (live and (offer := live.offer) and self.offers):
            return None
        move = self._sight.ask(lambda: live.suggestion(offer), None)
        return next((option for option in self.offers if move and option.command == move.command()), None)

    @property
    def under_way(self) -> str:
        """The attack that the prompt is a part of: who, at whom, with what. Or else whom a roll resists."""
        sight, doing = self._sight, self._live.doing if self._live and not self.stalled else None
        if not (doing and doing[1].is_attack and sight.sees(doing[0])):
            return self.prompt.resisting if self.prompt else ""
        (actor, move), term = doing, sight.fight.system.term
        # Of several targets, the one whom this roll is about.
        struck = (self.prompt and self.prompt.opponents_of(actor)) or (move.target, *move.also)
        targets = ", ".join(sight.name(target) for target in struck if sight.sees(target))
        attacks = _(common.ATTACKS.text, actor=sight.name(actor), target=targets, weapon=term(move.weapon.name))
        twists = (f"{term(word)} {term(value)}".strip() for word, value in move.twists.items() if sight.knows(actor))
        return printable(", ".join([attacks, *twists])) if targets else ""

    @cached_property
    def scene(self) -> list[str]:
        """What is out of the ordinary about the place. Who is surprised shows on their cards."""
        scene, term = self._sight.fight.scene, self._sight.fight.system.term
        usual = write_record(type(scene)())
        changed = {key: value for key, value in write_record(scene).items() if value != usual.get(key)}
        changed.pop("surprised", None)
        return [
            printable(term(key) if value is True else f"{term(key)} {term(str(value))}")
            for key, value in changed.items()
        ]

    @property
    def suggested(self) -> str | None:
        """The line that `go` plays."""
        prompt = self.prompt
        if self.suggested_offer:
            return self.suggested_offer.command
        if prompt is None:
            return None
        return prompt.choice.suggested if prompt.choice else prompt.default

    @cached_property
    def cards(self) -> list[CardView]:
        """In initiative order, the fallen included."""
        sight, stage = self._sight, self._stage
        staged = stage if stage.round != sight.fight.round else sight.fight
        fighters = ((sight.fight.fighters.get(key), staged.fighters[key]) for key in staged.order)
        return [
            CardView(now, sight, then.initiative if then.rolled else None)
            for now, then in fighters
            if now and sight.sees(now)
        ]

    @cached_property
    def combatants(self) -> list[CardView]:
        """The same cards, in file order."""
        filed = {key: index for index, key in enumerate(self._sight.names)}
        return sorted(self.cards, key=lambda card: filed[card.id])

    @property
    def removed(self) -> list[CardView]:
        """Those who dealt or took damage before the GM took them out."""
        sight = self._sight
        gone = (f for f in sight.fight.fighters.values() if f.status == REMOVED and (f.dealt or f.taken))
        return [CardView(fighter, sight, None) for fighter in gone if not fighter.hidden or sight.plays(fighter)]

    def in_words(self, command: str) -> str:
        """A canonical line as this viewer would type it."""
        return self._sight.in_words(command)

    def local_ids(self) -> dict[str, str]:
        return self._sight.local_ids()

    @property
    def names(self) -> list[str]:
        """The ids that this viewer can use in a command."""
        return list(self._sight.names)


def _shown_at(history: History, number: int) -> Fight:
    """A step whose state cannot be read shows an empty table. Opening checks only the last, and `--verify` all."""
    try:
        return history.fight_at(number)
    except BadSave:
        return history.fight_at(BEGINNING)


class Viewpoint:
    """Makes one viewer's views. It numbers the prompts that they see, so that a hidden one leaves no gap."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._history: History | None = None
        self._counted = self._last_seen = self._prompt_id = 0
        self._last_prompt: PromptView | None = None

    def view(self, history: History, depth: int, live: Live | None = None) -> View:
        """The view at a depth of the history's path."""
        path = history.path[: depth + 1]
        step = history.steps[path[-1]]
        sight = Sight(self.viewer, live.fight if live else _shown_at(history, step.number), history.from_file)
        seen = next(
            (
                index
                for index in range(depth, -1, -1)
                if self._sees_turn(history.steps[path[index]].asked, sight, index < depth)
            ),
            -1,
        )
        if seen == depth:
            stage, asked = sight.fight, step.asked
        elif seen >= 0:
            stage, asked = _shown_at(history, path[seen]), history.steps[path[seen]].asked
        else:
            stage, asked = sight.fight, Asked(0, "wait", None, None)
        log = Log(history, path, sight, live.asides if live else (), seen + 1 if 0 <= seen < depth else None)
        view = View(history, sight, stage, asked, log, live)
        view.step = step.number if self.viewer.is_gm else None
        if step.asked.winner:
            return view
        number = self._count(history, len(history.steps) if depth == len(history.path) - 1 else step.number + 1, sight)
        if step.asked.actor is None or sight.sees(step.asked.actor):
            view.prompt = self._last_prompt = PromptView(
                number, step.asked, sight, live.prompt if live else None, live.suggestion if live else None
            )
        else:
            last = self._last_prompt
            unchanged = last and last.id == number and last.actor in sight.names
            view.prompt, view.stalled, view.winner = (
                last if unchanged else PromptView(number, asked, sight, None),
                True,
                None,
            )
        return view

    def _sees_turn(self, asked: Asked, sight: Sight, is_past: bool) -> bool:
        parties = [party for party in (asked.actor, asked.active) if party]
        return all(sight.sees(party) and (not is_past or party.id in sight.ids) for party in parties)

    def _count(self, history: History, steps: int, sight: Sight) -> int:
        """This viewer's id for the last prompt that they saw in so many steps."""
        if self.viewer.is_gm:
            return history.steps[steps - 1].asked.id
        if history is not self._history:
            self._history, self._counted, self._last_prompt = history, 0, None
        elif steps < self._counted:
            self._counted = self._last_seen = self._prompt_id = 0
        for step in history.steps[self._counted : steps]:
            asked = step.asked
            if asked.id != self._last_seen and (asked.actor is None or sight.sees(asked.actor)):
                self._last_seen = asked.id
                self._prompt_id += 1
        self._counted = steps
        return self._prompt_id
