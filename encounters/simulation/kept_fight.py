"""Keep a simulated fight as an ordinary save, by playing it again at a real table with the same luck."""

from pathlib import Path

from encounters.commands.dispatch import dispatch
from encounters.disk import unwritable
from encounters.saves.savefile import SaveFile, fresh_path
from encounters.sides import outcome
from encounters.simulation.driver import Driver
from encounters.simulation.position import Position, Source, seated
from encounters.table.draft import Draft
from encounters.table.orders import Orders
from encounters.table.table import Table
from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.prompts import Roll
from systems.core.wording.language import _


def played_again(source: Source, position: Position, seed: int, index: int) -> Table:
    """A table that has played one fight of a simulation, with a step for each turn. `source` is left as it is."""
    driver = Driver(position, seed)
    simulated = driver.play(index)
    driver.luck.begin(driver.seed, index)
    history = seated(source).history
    table = Table(history.up_to(len(history.steps) - 1), dispatch, chance=driver.luck)
    table.settings = {"dice": "auto"}
    same = True
    while not driver.ends_at(table.run.prompt, table.fight):
        draft = table.draft()
        # Standing orders were no part of the simulation, and nor were lines that an amendment has yet to play again.
        draft.orders, draft.kept = Orders(draft.orders.throws, draft.orders.decisions), None
        command = _answer(draft, driver)
        while not (ended := driver.ends_at(draft.run.prompt, draft.fight)) and not isinstance(draft.run.prompt, Action):
            _answer(draft, driver)
        if ended:
            same = outcome(draft.fight) == simulated.winner and all(
                (own.status, own.damage) == (other.status, other.damage)
                for own, other in zip(draft.fight.fighters.values(), simulated.fight.fighters.values(), strict=True)
            )
        table.commit(draft, command)
    if not same:
        raise Refused(
            _(
                "Fight {index} went differently at the table, and was not kept. This is a fault in {game}.",
                index=index,
                game=table.fight.system.title,
            )
        )
    return table


def keep(source: Source, position: Position, seed: int, index: int, path: Path | None = None) -> Path:
    """Save one fight of a simulation, by default in the user's data folder."""
    history = played_again(source, position, seed, index).history
    path = path or fresh_path(_("Simulated {title}", title=position.title))
    save = SaveFile.create(path, history)
    save.close()
    if save.trouble:
        raise Refused(unwritable(path, save.trouble))
    return path


def _answer(draft: Draft, driver: Driver) -> str:
    """Answer the prompt as the simulator did, and return the line that says so."""
    prompt = draft.run.prompt
    if isinstance(prompt, Roll):
        draft.throw(draft.roll(prompt))
        return "roll"
    draft.move(driver.answer(draft.run))
    return draft.entries[-1].text
