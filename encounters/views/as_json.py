"""A view as the object that `--json` prints. Its keys and codes are fixed, and the same in every language."""

from collections.abc import Iterable, Mapping

from encounters.combatants import GM_SEAT
from encounters.views.cards import CardView
from encounters.views.ground import MapView
from encounters.views.prompts import OptionView, OutOfReach, PromptView
from encounters.views.view import View
from systems.core.sheets.schema import Data


class Reply(str):
    """A command's reply that scripts also get as data."""

    fields: Mapping[str, object] = {}


def reply_as_json(reply: str) -> dict[str, object]:
    return {"reply": reply, **(reply.fields if isinstance(reply, Reply) else {})} if reply else {}


def view_as_json(view: View, log: Iterable[str] = (), error: str | None = None) -> Data:
    prompt = view.prompt
    return {
        "ok": error is None,
        "error": error,
        "round": view.round,
        "phase": view.phase,
        "active": view.active,
        "order": [card.id for card in view.cards],
        "winner": view.winner,
        "prompt": _prompt(prompt) | {"suggested": view.suggested} if prompt else None,
        "awaiting": None if not prompt else GM_SEAT if view.stalled or not prompt.player else prompt.player,
        "offers": [_option(option) for option in view.offers],
        "combatants": [combatant_as_json(card) for card in view.combatants],
        **({"zones": _zones(view.map)} if view.map else {}),
        "warning": view.warning or None,
        "log": list(log),
        **({} if view.step is None else {"step": view.step}),
    }


def _prompt(prompt: PromptView) -> Data:
    roll = {"dice": prompt.dice or None, "purpose": prompt.purpose} if prompt.is_roll else {}
    options = [_option(option) for option in prompt.listed_options]
    choice = prompt.choice
    weapons = dict.fromkeys(option.weapon for option in prompt.options if option.weapon)
    twists = [
        {"weapon": weapon, "word": twist.word, "label": twist.label, "values": list(twist.values)}
        for weapon in weapons
        for twist in (choice.twists(weapon) if choice else ())
    ]
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "actor": prompt.actor,
        **roll,
        "default": prompt.default,
        "options": options,
        **({"twists": twists} if twists else {}),
        **({"out_of_reach": [_beyond(far) for far in choice.out_of_reach]} if choice and choice.out_of_reach else {}),
    }


def _option(option: OptionView) -> Data:
    figures = {key: getattr(option.odds, key, None) for key in ("chance", "damage", "lands", "harm", "healing")}
    known = {key: float(value) for key, value in figures.items() if value is not None}
    far = {} if option.distance is None else {"distance": option.distance}
    return {"command": option.command, "label": option.label, **known, **far}


def _beyond(far: OutOfReach) -> dict[str, object]:
    return {**_option(far.attack), "reason": far.attack.where, "instead": far.remedy.command if far.remedy else None}


def _zones(ground: MapView) -> list[dict[str, object]]:
    links: dict[str, dict[str, dict[str, float]]] = {zone.id: {} for zone in ground.zones}
    for link in ground.links:
        for here, there in (link[:2], link[1::-1]):
            links[here].setdefault(link.kind, {})[there] = link.distance
    return [{"id": zone.id, "name": zone.given_name, "cover": zone.cover, **links[zone.id]} for zone in ground.zones]


def combatant_as_json(card: CardView) -> Data:
    extras = {
        "player": card.player,
        "hidden": card.hidden,
        "alias": card.alias,
        "notes": card.notes,
        "hazard": card.hazard,
        "zone": card.zone,
        "toward": card.toward,
        "delayed": card.delayed,
        "temp": card.temp,
        "counters": {name: left for name, (left, _most) in card.counters.items()},
    }
    return {
        "id": card.id,
        "name": card.given_name,
        "side": card.side,
        "status": card.status,
        "condition": card.condition,
        **({"initiative": card.initiative} if card.known else {}),
        **({"engaged": list(card.engaged)} if card.zone else {}),
        **card.figures,
        "effects": [
            {"label": effect.label, **({"modifiers": effect.modifiers} if effect.modifiers else {})}
            for effect in card.effects
        ],
        **{key: value for key, value in extras.items() if value and key not in card.figures},
    }
