"""The answers worth trying: the tactics' own, and each one that differs from it in one respect."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest

from systems.core.play.action import Action
from systems.core.play.action_options import is_allowed
from systems.core.play.prompts import Choice, Move
from systems.core.state.fighter import Fighter

_MOST_CANDIDATES = 16
_MOST_VALUES = 4


def candidates(prompt: Choice, usual: Move) -> list[Move]:
    """`usual` comes first. Where there are too many, every kind of answer still has its turn."""
    offered = (option.move for option in prompt.options())
    moves = [move for move in offered if not (move.is_a_ruling or (move.target and move.target.hidden))]
    attacks = [move for move in moves if move.is_attack] if isinstance(prompt, Action) else []
    by_verb: dict[str, list[Move]] = {}
    for move in moves:
        if move not in attacks:
            by_verb.setdefault(move.verb, []).append(move)
    kinds = [_distinct(prompt, alike) for alike in by_verb.values()]
    if attacks:
        assert isinstance(prompt, Action)
        model = usual if usual.is_attack else _like(attacks, usual.target)
        kinds = [[model], *_other_attacks(prompt, model, attacks), *kinds]
    in_turn = (move for row in zip_longest(*kinds) for move in row if move)
    by_command = {usual.command(): usual}
    for move in in_turn:
        by_command.setdefault(move.command(), move)
    return list(islice(by_command.values(), _MOST_CANDIDATES))


def _like(attacks: list[Move], target: Fighter | None) -> Move:
    return next((move for move in attacks if move.target is target), attacks[0])


def _other_attacks(prompt: Action, model: Move, attacks: list[Move]) -> Iterator[list[Move]]:
    """At other targets, with other weapons, and with other twists."""
    same_weapon = [move for move in attacks if move.weapon.name == model.weapon.name]
    at_others = [_twisted(prompt, move, model.twists) or move for move in same_weapon]
    yield _distinct(prompt, [model, *at_others])[1:]
    yield [move for move in attacks if move.target is model.target and move not in same_weapon]
    for twist in prompt.twists(model.weapon):
        if not twist.ruled:
            without = {word: value for word, value in model.twists.items() if word != twist.word}
            ways = chain([without], ({**without, twist.word: value} for value in _spread(twist.values or ("",))))
            moves = (
                _twisted(prompt, model, way) or _twisted(prompt, model, {twist.word: way.get(twist.word, "")})
                for way in ways
                if way != model.twists
            )
            yield [move for move in moves if move]


def _spread(values: Sequence[str]) -> Sequence[str]:
    return values[:: -(-len(values) // _MOST_VALUES)]


def _twisted(prompt: Action, attack: Move, twists: Mapping[str, str]) -> Move | None:
    move = Move("attack", attack.target, attack.weapon, twists)
    return move if is_allowed(prompt, move) else None


def _distinct(prompt: Choice, moves: list[Move]) -> list[Move]:
    """Of copies in the same state, one stands for all. After the first move, the worst hurt come first."""

    def sort(move: Move) -> tuple[object, ...]:
        target = move.target
        if target is None or not target.group:
            return (move.command(),)
        line = move.command(lambda fighter: fighter.group or fighter.id)
        return (line, target.status, target.damage, target.effects, target.zone_at, target.engaged_with)

    kept: dict[tuple[object, ...], Move] = {}
    for move in moves:
        kept.setdefault(sort(move), move)
    first, *others = kept.values()
    condition = prompt.fight.system.condition
    return [first, *sorted(others, key=lambda move: -condition(move.target) if move.target else 0)]
