"""Overrides of what a sheet or the scene says."""

import re
from contextlib import suppress
from dataclasses import replace

from encounters import wording
from encounters.combatants import (
    GM_SEAT,
    SPECTATOR_SEAT,
    amended,
    combatant_kinds,
    given_sheet,
    kept_defaults,
    make_sheet,
)
from encounters.overrides.relative import health_key, is_change, value_meant
from encounters.sides import side_as_spelt
from encounters.typed_keys import read_setting
from systems.core.errors import Illegal, Malformed
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.prompts import Interrupted, Prompt, Rule
from systems.core.play.system import System
from systems.core.play.words import Words
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading, kinds_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import slug

_ON_THE_FIGHTER = ("name", "side", "player", "alias", "notes", "tactics", "arrives")


def settable(system: System) -> dict[str, Kind]:
    known = combatant_kinds(system)
    return {**kinds_of(system.sheet), **{key: known[key] for key in _ON_THE_FIGHTER}}


def _key_and_value(words: Words) -> tuple[str, str]:
    key = words.word()
    if glued := re.fullmatch(r"(\w[\w.]*)([+−-]=.*)", key):
        return glued[1], f"{glued[2]} {words.rest()}".strip()
    if not words:
        raise Malformed(_("A value is missing after “{key}”.", key=key))
    return key, words.rest()


def set_value(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighters = words.fighters(leave=2)
    words.respell({r"^(\w+) = (?=[0-9])": r"\1 "})
    typed_key, text = _key_and_value(words)
    system = fight.system
    lives = [system.life(fight, fighter) for fighter in fighters]
    for fighter in fighters:
        given = given_sheet(fighter.sheet) | kept_defaults(system, fight.rules, fighter)
        known = settable(system)
        meant = value_meant(fight, fighter, known, given, typed_key, text)
        change = read_setting(known, given, typed_key, meant, Reading(system.name, fight.rules))
        ((key, value),) = change.items()
        fight.tell(wording.SET, fighter, key=typed_key, text=meant.removeprefix("0+") if is_change(text) else meant)
        if key in _ON_THE_FIGHTER:
            _set_on_fighter(fight, fighter, key, value)
        else:
            fighter.sheet = make_sheet(system, fight.rules, amended(given, change), bool(fighter.player))
            # A change by so much leaves the points that were spent as they are.
            if not is_change(text) or key == health_key(fight):
                system.sheet_changed(fighter, key)
    for fighter, life in zip(fighters, lives, strict=True):
        # Someone who was knocked out, or ruled to be standing, stays so unless their health is what changed.
        unrelated = key in _ON_THE_FIGHTER or (life is not None and life == system.life(fight, fighter))
        if fighter.present and not fighter.hazard and not unrelated:
            with suppress(Interrupted):
                yield from system.reassess(fight, fighter) or ()


def _set_on_fighter(fight: Fight, fighter: Fighter, key: str, value: str | int) -> None:
    if isinstance(value, int):
        setattr(fighter, key, value)
        return
    if key in ("name", "side") and not slug(value):
        raise Illegal(_("A value is missing after “{key}”.", key=key))
    if key == "name" and any(
        slug(value) in (other.id, slug(other.name)) for other in fight.fighters.values() if other is not fighter
    ):
        raise Illegal(_("Someone is already called {name}.", name=value))
    if key == "side":
        value = side_as_spelt(value, fight.fighters.values())
    if key == "name":
        fighter.rename(value)
    else:
        setattr(fighter, key, slug(value) if key == "player" else value)


def set_scene(fight: Fight, words: Words, interrupted: Prompt) -> None:
    key, text = _key_and_value(words)
    change = read_setting(kinds_of(fight.system.scene), {}, key, text, Reading(fight.system.name, fight.rules))
    if side := change.get("surprised"):
        sides = sorted({fighter.side for fighter in fight.fighters.values()})
        change["surprised"] = kinds.Word(sides).read(side, (), Reading(fight.system.name))
    fight.scene = replace(fight.scene, **change)
    fight.tell(wording.SCENE_SET, key=key, text=text)


def note(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter = words.fighter(leave=1)
    fighter.notes = words.rest()
    fight.tell(wording.NOTED, fighter, text=fighter.notes or "—")


def give(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    words.accept("to")
    seat = slug(words.word())[:32]
    words.end()
    if seat == SPECTATOR_SEAT:
        raise Illegal(_("A spectator plays nobody. Name a player, or “gm”."))
    player = "" if seat == GM_SEAT else seat
    for fighter in fighters:
        fighter.player = player
        fight.tell(wording.HANDED_OVER if player else wording.TAKEN_BACK, fighter, text=player)


COMMANDS = (
    Override(
        "set NAME[,NAME] KEY VALUE",
        N_("Change any value of a sheet, or a name, side, alias or tactics. += and -= change it by so much."),
        set_value,
    ),
    Override("scene KEY VALUE", N_("Change the scene."), set_scene),
    Override("note NAME [TEXT]", N_("Keep a note that only the GM sees."), note),
    Override("give NAME[,NAME] PLAYER", N_("Hand a fighter to another player, or to “gm”."), give),
)
