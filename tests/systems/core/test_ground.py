"""Maps: what a file may say of them, and the ways across."""

from itertools import product
from random import Random

import pytest

from systems.core.errors import Refused
from systems.core.ground.reading import read_ground, write_ground
from systems.core.ground.zones import Zone
from systems.core.sheets.schema import Reading

WAREHOUSE = [
    {"name": "Floor", "next_to": {"Gantry": 20, "Dock": 10}, "door_to": ["Office"], "overlooks": {"Yard": 30}},
    {"name": "Gantry", "cover": "partial"},
]


def ground_of(tables, over=None):
    return read_ground(Zone, tables, Reading("generic"), over)


def test_a_door_is_walked_but_not_shot_through_and_a_view_the_reverse():
    ground = ground_of(WAREHOUSE)
    assert (ground.walks.between("office", "gantry"), ground.shots.between("office", "gantry")) == (30, None)
    assert (ground.walks.between("yard", "dock"), ground.shots.between("yard", "dock")) == (None, 40)


def test_the_first_table_is_the_first_zone_and_a_link_alone_makes_one():
    ground = ground_of(WAREHOUSE)
    assert list(ground.zones) == ["floor", "gantry", "dock", "office", "yard"]
    assert ground.first == "floor"


def test_shortest_ways_agree_with_floyd_warshall():
    rng, names = Random(4), [f"z{number}" for number in range(15)]
    lengths = {(a, b): rng.randint(1, 40) for a, b in product(names, names) if a < b and rng.random() < 0.18}
    ground = ground_of([{"name": a, "next_to": {b: n for (c, b), n in lengths.items() if c == a}} for a in names])
    best = {(a, b): 0 if a == b else lengths.get((min(a, b), max(a, b)), 10**6) for a, b in product(names, names)}
    for via, a, b in product(names, names, names):
        best[a, b] = min(best[a, b], best[a, via] + best[via, b])
    assert {pair: ground.walks.between(*pair) for pair in best} == {
        k: n if n < 10**6 else None for k, n in best.items()
    }


@pytest.mark.parametrize(
    ("written", "metres"), [(12, 12), (7.5, 7.5), ("30 ft", 9), ("9 m", 9), ("7,5m", 7.5), ("10 pieds", 3), ("12", 12)]
)
def test_a_distance_may_say_its_unit(written, metres):
    assert ground_of([{"name": "A", "next_to": {"B": written}}]).walks.between("a", "b") == metres


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([{"name": "A", "next_to": ["a"]}], "linked to itself"),
        ([{"name": "A", "next_to": {"B": 5}}, {"name": "B", "next_to": {"A": 8}}], "both 5 m and 8 m apart"),
        ([{"name": "A", "next_to": ["B"], "door_to": ["B"]}], "both next_to and door_to"),
        ([{"name": "A"}, {"name": "a"}], "two zones called"),
        ([{"next_to": ["B"]}], "needs a name"),
        ([{"name": "A", "cover": "partal"}], "Did you mean “partial”"),
        ([{"name": "A", "next_to": {"B": 0}}], "above 0"),
        *(
            ([{"name": "A", "next_to": {"B": bad}}], "Expected a distance")
            for bad in (-3, "far", "1,000", True, "3 lb")
        ),
        ([{"name": "A", "next_to": [f"B{number}" for number in range(100)]}], "at most 100 zones"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(tables, message):
    with pytest.raises(Refused, match=message):
        ground_of(tables)


def test_a_hundred_zones_are_taken_and_so_is_a_link_said_twice_alike():
    assert len(ground_of([{"name": "A", "next_to": [f"B{number}" for number in range(99)]}]).zones) == 100
    assert len(ground_of([{"name": "A", "next_to": ["B"]}, {"name": "B", "next_to": {"A": 10}}]).links) == 1


def test_a_map_is_written_back_whole():
    ground = ground_of(WAREHOUSE)
    again = ground_of(write_ground(ground))
    assert (list(again.zones), set(again.links)) == (list(ground.zones), set(ground.links))
    assert again.zones["gantry"].cover == "partial"


def test_an_amendment_replaces_a_link_and_leaves_the_old_map_alone():
    old = ground_of(WAREHOUSE)
    new = ground_of([{"name": "office", "cover": "heavy", "next_to": {"Floor": 4}}, {"name": "Dock", "next_to": {"Floor": "none"}}], old)  # fmt: skip
    assert (new.shots.between("office", "floor"), new.walks.between("dock", "floor")) == (4, None)
    assert (new.zones["office"].name, new.zones["office"].cover, old.zones["office"].cover) == (
        "Office",
        "heavy",
        "none",
    )


def test_attacks_share_a_bearing_only_over_the_same_distance_at_the_same_cover():
    ground = ground_of(
        [
            {"name": "Yard", "next_to": {"Gate": 10, "Well": 10, "Field": 30, "Wall": 10}},
            {"name": "Wall", "cover": "partial"},
        ]
    )
    gate = ground.bearing("yard", "gate")
    assert gate == ground.bearing("yard", "well") == ground.bearing("wall", "yard")
    assert gate not in (ground.bearing("yard", zone) for zone in ("field", "wall", "yard"))
    assert ground.bearing("wall", "wall") == ground.bearing("yard", "yard")
