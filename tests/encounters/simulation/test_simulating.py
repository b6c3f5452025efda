"""The simulator against chances worked out by hand."""

from collections import Counter
from contextlib import closing
from itertools import product

import pytest
from pytest import approx

from encounters.opening import start
from encounters.simulation import simulate
from encounters.simulation.driver import Driver
from encounters.simulation.kept_fight import played_again
from encounters.simulation.position import Position
from encounters.simulation.result import wilson
from encounters.simulation.running import Pool
from encounters.simulation.tally import Tally, tally_of
from encounters.table.quick_dice import QuickDice
from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import dice, plus
from systems.core.errors import Refused
from systems.core.play.prompts import Roll
from tests.encounters.simulation.fights import duel, mirror, slack
from tests.playing import play, state


def test_a_duel_comes_out_as_the_geometric_series_says():
    result = simulate(duel(), 4000, seed=1, jobs=1)
    ann, orc = result.fates
    assert result.chance("party") == approx(2 / 3, abs=slack(2 / 3, 4000))
    assert result.rounds[1] / 4000 == approx(3 / 4, abs=slack(3 / 4, 4000))
    assert result.attacks / 4000 == approx(2, abs=0.08)
    assert ann.dealt == orc.taken == approx(2 / 3 * 5.5, abs=0.15)
    assert (ann.falls, ann.dies) == (result.chance("orcs"), 0)
    assert result.tally.any_fell["party"] == result.wins["orcs"]


def test_each_fight_starts_fresh_whatever_was_played_before():
    encounter = mirror("generic")
    before = [fighter.values() for fighter in encounter.fighters]
    used, position = Driver(Position.of(encounter), 5), Position.of(encounter)
    for index in range(20):
        assert tally_of(used, range(index, index + 1)) == tally_of(Driver(position, 5), range(index, index + 1))
    assert [fighter.values() for fighter in encounter.fighters] == before


def test_tallies_add_up_to_the_same_in_any_order():
    driver = Driver(Position.of(duel()), 2)
    parts = [tally_of(driver, indices) for indices in (range(70, 200), range(3), range(3, 70))]
    assert sum(parts, Tally()) == Tally() + tally_of(driver, range(200))


def test_other_seeds_give_other_fights():
    assert len({simulate(duel(), 200, seed, 1).attacks for seed in (0, 1, -1, 2**70 + 5)}) > 2


def test_stalemates_are_capped_and_counted():
    result = simulate(duel("Ann.defence=99", "Orc.defence=99", "rules.round_cap=7"), 30, seed=1)
    assert (result.wins, result.draws, result.stalemates) == ({"party": 0, "orcs": 0}, 30, 30)
    assert (result.rounds, result.attacks) == ({7: 30}, 30 * 7 * 2)


def test_a_late_arrival_is_waited_for_and_a_hazard_takes_no_side():
    late = simulate(duel("Orc.arrives=3", "Ann.defence=99", "Orc.defence=0"), 10, seed=1)
    assert (late.wins["party"], late.rounds) == (10, {3: 10})
    table = start(duel("Orc.count=2", "Ann.defence=99"), seed=1)
    with_hazard = simulate(duel("Orc.count=2", "orc-1.hazard=true", "Ann.defence=99"), 10, seed=1)
    assert [fate.name for fate in with_hazard.fates] == ["Ann", "Orc 2"]
    assert with_hazard.wins == simulate(table, 10, seed=1).wins == {"party": 10, "orcs": 0}


def test_one_side_alone_is_refused():
    with pytest.raises(Refused, match="two sides"):
        simulate(duel("Orc.side=party"))


def test_a_table_is_simulated_from_where_it_stands_and_left_alone():
    table = start(duel(), seed=1, dice="ask")
    before = play(table, "attack orc", "1")
    assert simulate(table, 3000, seed=1, jobs=1).chance("party") == approx(1 / 3, abs=slack(1 / 3, 3000))
    assert state(table) == before


def test_a_fight_is_kept_from_a_table_whose_amendment_waits_for_an_answer():
    table = start(duel(), 1, "ask")
    play(table, "pass", "pass", "damage ann 5", "amend 1 attack orc")
    position = Position.of(table)
    driver = Driver(position, 1)
    for index in range(4):
        assert played_again(table, position, 1, index).fight.winner() == driver.play(index).winner


def test_a_blow_in_flight_lands_in_every_fight():
    table = start(duel(), seed=1, dice="ask")
    play(table, "attack orc", "20")
    result = simulate(table, 50, seed=1)
    assert (result.wins["party"], result.attacks) == (50, 0)


def test_an_override_in_the_middle_of_a_blow_counts_and_its_damage_is_not_the_simulations():
    table = start(duel("Orc.health=30", "Ann.defence=99"), seed=1, dice="ask")
    play(table, "attack orc", "20", "damage orc 26")
    result = simulate(table, 50, seed=1)
    assert (result.rounds, result.attacks) == ({1: 50}, 0)
    assert 5 <= result.fates[1].taken <= 6


@pytest.mark.parametrize("more", [(), ("continue",)])
def test_a_decided_fight_stays_decided(more):
    table = start(duel(), seed=1)
    play(table, "damage ann 5", *more)
    result = simulate(table, 5, seed=1)
    assert (result.wins, result.attacks, result.position.decided) == ({"party": 0, "orcs": 5}, 0, "orcs")


def test_ready_throws_cover_every_outcome_evenly():
    luck, roll = QuickDice(), Roll(None, "test", dice(2, 3))
    seen = Counter(tuple(luck.throw(roll).faces) for _throw in range(9000))
    assert set(seen) == set(product((1, 2, 3), repeat=2))
    assert all(count / 9000 == approx(1 / 9, abs=slack(1 / 9, 9000)) for count in seen.values())


def test_a_pool_falls_as_its_dice_would():
    """Of 6d6, the chance of no six is (5/6)^6, and the d4s beside them keep their own faces."""
    luck, roll = QuickDice(), Roll(None, "test", plus(dice(6, 6), dice(2, 4)))
    throws = [luck.throw(roll).faces for _throw in range(4000)]
    assert {face for faces in throws for face in faces[6:]} == {1, 2, 3, 4}
    assert sum(6 not in faces for faces in throws) / 4000 == approx((5 / 6) ** 6, abs=slack((5 / 6) ** 6, 4000))


def test_a_pool_is_worth_the_same_with_its_faces_or_without():
    """So a fight that is kept, with its faces, is the one that was simulated."""
    pool, bare, shown = plus(dice(7, 10), parse_dice("2d4+3")), QuickDice(), QuickDice()
    for _throw in range(300):
        assert bare.fall(pool, "test").total == sum(shown.fall(pool, "test", with_faces=True).faces) + 3


def test_large_pools_show_every_face():
    luck, roll = QuickDice(), Roll(None, "test", dice(12, 10))
    assert {face for _throw in range(50) for face in luck.throw(roll).faces} == set(range(1, 11))


@pytest.mark.parametrize(
    ("successes", "trials", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (81, 263, (0.2553, 0.3662))],
)
def test_wilson_intervals(successes, trials, expected):
    assert wilson(successes, trials) == approx(expected, abs=1e-4)


def test_a_worker_that_dies_loses_no_fight():
    encounter = mirror("generic")
    with closing(Pool(1, aside=True)) as pool:
        for result in pool.run(Position.of(encounter), 400, 3):
            if result.fights and pool._workers:
                next(iter(pool._workers))._process.kill()
        assert not pool._workers
    assert result.tally == simulate(encounter, 400, 3, jobs=1).tally


def test_an_abandoned_run_leaves_nothing_in_the_next():
    with closing(Pool(1, aside=True)) as pool:
        next(result for result in pool.run(Position.of(mirror("generic")), 10**6, 1) if result.fights)
        *_earlier, result = pool.run(Position.of(duel()), 300, 1)
    assert result.tally == simulate(duel(), 300, 1, jobs=1).tally
