"""Short ways to set a table and look at it."""

import tomllib

from encounters.files.loader import read_encounter
from encounters.opening import start
from encounters.views.as_json import combatant_as_json, view_as_json
from encounters.views.viewer import GM


def table_from(text, *, seed=1, dice="auto", save=False):
    return start(read_encounter(tomllib.loads(text)), seed, dice, save)


def give(table, *lines, viewer=GM):
    for line in lines:
        table.submit(line, viewer)
        while table.running:
            table.play_on()


def play(table, *lines, viewer=GM):
    give(table, *lines, viewer=viewer)
    return state(table, viewer)


def state(table, viewer=GM, *, log=True):
    """What `--json` would print, with the whole log."""
    view = table.view(viewer)
    return view_as_json(view, [line.text for line in view.log.lines()] if log else [])


def combatant(table, key, viewer=GM):
    return combatant_as_json(next(card for card in table.view(viewer).cards if card.id == key))


def events(table):
    return [event for number in table.history.path for event in table.history.steps[number].events()]
