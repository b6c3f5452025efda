"""The story's figures are those that the rules give on paper, and a player's copy depends on no secret."""

from dataclasses import replace
from html.parser import HTMLParser

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.story import beats, curve
from encounters.story.story import Point, Story, story_of
from encounters.table.run import Diverged
from encounters.views.viewer import GM, SPECTATOR, Viewer
from tests.encounters.fights import ADA_FIRST, SYSTEMS, encounters_of
from tests.encounters.views.test_secrets import with_secrets
from tests.playing import play, table_from
from tui.story.markdown import as_markdown
from tui.story.web_page import as_html
from tui.story.words import gist

ANA = Viewer("ana")
#: Each hits half the time and kills with a hit, so whoever is to strike wins 1/2 + 1/8 + 1/32 + ... = 2/3.
DUEL = (
    'title = "Toss-up"'
    + ADA_FIRST
    + """
defence = 11
weapons = [{ name = "axe", attack = "1d20", damage = "5" }]
[[combatant]]
name = "Bo"
side = "foes"
initiative = 5
health = 1
defence = 11
weapons = [{ name = "club", attack = "1d20", damage = "5" }]
"""
)
OGRE = (
    '[[combatant]]\nname = "Ogre"\nside = "foes"\ninitiative = 1\nhealth = 50\nweapons = [{name="maul", attack="99"}]\n'
)


def duel(*rolls, text=DUEL):
    table = table_from(text, dice="ask")
    for roll in rolls:
        play(table, *(("", str(roll)) if isinstance(roll, int) else (roll,)))
    return table


def chances(story):
    return [point.chance for point in story.curve]


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(curve, "_FIGHTS", 3)


def test_the_curve_has_the_chances_of_the_rules():
    story = story_of(duel(1, 10, 20).history)
    assert chances(story) == pytest.approx([2 / 3, 2 / 3, 1 / 3, 2 / 3, 1], abs=0.07)
    assert [point.round for point in story.curve] == [0, 1, 1, 1, 2]
    assert [moment.text for moment in story.turning_points] == [
        "Ada misses Bo with axe.",
        "Bo misses Ada with club.",
        "Ada hits Bo with axe. Bo takes 5 damage. Bo is down.",
    ]


def test_a_hero_has_a_best_and_a_worst_moment(briefly):
    (ada,) = story_of(duel(1, 10, 20).history).heroes
    assert ada.best[1:] == (
        "Ada hits Bo with axe. Bo takes 5 damage. Bo is down.",
        "Only one roll in 20 is as good as Ada's.",
    )
    assert ada.worst[1:] == ("Ada misses Bo with axe.", "Only one roll in 20 is as bad as Ada's.")


@pytest.mark.parametrize(
    ("rolls", "beats_share"),
    # Of the 400 pairs of d20, 28 add up to 8 or less and 8 to exactly 9; 21 is the middle.
    [((17,), 16.5 / 20), ((1, 10, 20), 0.5), ((4, 10, 5), 32 / 400)],
)
def test_luck_is_the_share_of_throws_that_were_worse(briefly, rolls, beats_share):
    (ada,) = story_of(duel(*rolls).history).heroes
    assert ada.luck.beats == pytest.approx(beats_share, abs=0.01)


def test_a_round_of_auto_is_cut_into_turns_and_a_step_that_plays_differently_is_left_whole(briefly, monkeypatch):
    table = start(load_encounter("river-ford"), 3, "auto")
    play(table, "auto all")
    whole = len(table.history.path)
    assert len(story_of(table.history).curve) > 3 * whole

    def diverge(*_arguments):
        raise Diverged

    monkeypatch.setattr(beats, "_cuts", diverge)
    story = story_of(table.history)
    assert 3 < len(story.curve) <= whole + 1
    assert story.curve[-1].chance == (story.winner == story.party)


def page_for(viewer, table):
    return as_html(replace(story_of(table.history, viewer), date=""))


@pytest.mark.parametrize("viewer", [ANA, SPECTATOR])
def test_a_players_page_is_the_same_with_and_without_secrets(viewer):
    plain = duel(1, 10, 3, 2)
    waiting = duel(1, 10, 3, 2, text=DUEL + OGRE + "arrives = 5")
    lurking = duel(1, 10, "pass", 3, 2, "pass", text=DUEL + OGRE + "hidden = true")
    fudged = duel(1, "set bo health 500", "note bo cheats", 10, 3, 2)
    assert {page_for(viewer, table) for table in (waiting, lurking, fudged)} == {page_for(viewer, plain)}


def test_the_gms_curve_counts_what_is_hidden_and_a_players_drops_when_it_appears():
    table = duel(1, 10, "pass", "reveal ogre", text=DUEL + OGRE + "hidden = true")
    story = story_of(table.history, ANA)
    assert chances(story)[-2:] == pytest.approx([2 / 3, 0], abs=0.07)
    assert story.turning_points[-1].text == "Ogre comes into view."
    assert chances(story_of(table.history, GM))[0] == 0


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long(but=["generic"])
def test_every_game_has_a_story_that_names_no_secret(briefly, system):
    table = start(with_secrets(load_encounter(encounters_of(system)[0])), 5, "auto")
    play(table, "auto all")
    story = story_of(table.history, ANA)
    assert len(story.turning_points) >= 3
    assert any(hero.best for hero in story.heroes)
    assert any(hero.luck for hero in story.heroes)
    assert "zq" not in (as_html(story) + as_markdown(story)).lower()


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.values, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *(name for name, _value in attrs)}
        self.values |= {value for name, value in attrs if name == "href"}

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_and_the_page_loads_nothing(briefly):
    name = '<img src=x>" onclick="a **b** &amp;'
    text = DUEL.replace('"Ada"', f"'{name}'").replace('"Toss-up"', f"'</title>{name}'").replace('"party"', "'<b>'")
    story = story_of(duel(1, 10, 20, text=text).history)
    page = Tags(as_html(story))
    assert page.names == Tags(as_html(story_of(duel(1, 10, 20).history))).names
    assert page.names.isdisjoint({"script", "link", "img", "src"})
    assert page.values == {"#turn-1", "#turn-2", "#turn-3"}
    assert f"{name} hits Bo" in page.text
    assert "url(" not in page.text
    assert "<img" not in as_markdown(story).replace("\\<", "")
    assert "**b**" not in as_markdown(story)


def test_a_fight_that_has_not_begun_or_has_one_side_still_has_a_page():
    alone = DUEL.replace('"foes"', '"party"')
    for table in (duel(), duel("pass", text=alone)):
        story = story_of(table.history)
        assert "Unfinished, in round 1" in as_markdown(story)
        assert "Unfinished, in round 1" in as_html(story)


def test_a_crowd_is_told_step_by_step(briefly):
    table = table_from(DUEL.replace("health = 1", "health = 1\ncount = 30"))
    play(table, "auto all")
    story = story_of(table.history, ANA)
    assert 2 < len(story.curve) <= len(table.history.path) + 1
    assert story.curve[-1].chance == (story.winner == "party")


def test_each_victim_of_an_area_is_told_what_struck_them(briefly):
    friend = '[[combatant]]\nname = "Cy"\nside = "party"\nplayer = "cy"\ninitiative = 2\nhealth = 9\n'
    text = DUEL + 'abilities = [{ name = "breath", damage = "3", area = true }]\n' + friend
    story = story_of(duel("pass", "use breath on ada,cy", text=text).history)
    assert [hero.worst.text for hero in story.heroes] == [
        "Bo uses breath. Ada takes 3 damage. Ada is down.",
        "Bo uses breath. Cy takes 3 damage.",
    ]


def test_the_rest_after_a_fight_is_nobodys_best_moment(briefly):
    table = duel("damage ada 30", "kill bo", "rest", text=DUEL.replace("health = 1\n", "health = 40\n"))
    story = story_of(table.history)
    assert story.heroes[0].best is None
    assert not any("recovers" in moment.text for moment in story.turning_points)
    assert story.heroes[0].looks == "near collapse"


def test_a_fight_that_is_won_out_of_sight_ends_at_certainty(briefly):
    assert chances(story_of(duel(1, "hide bo", "flee bo").history, ANA))[-1] == 1


def test_coming_to_a_fight_already_down_is_no_moment_of_it(briefly):
    fallen = '[[combatant]]\nname = "Cy"\nside = "party"\nplayer = "cy"\nhealth = 4\nnow = { damage = 4 }\n'
    story = story_of(duel(20, text=DUEL + fallen).history)
    assert [point.text.split()[0] for point in story.turning_points] == ["Ada"]
    assert [hero.worst for hero in story.heroes if hero.name == "Cy"] == [None]


def test_a_foe_who_hid_before_the_map_was_drawn_is_believed_to_be_on_it(briefly):
    table = duel(1, "hide bo", "zone Hall next_to Yard", "pass", 1, text=DUEL + OGRE)
    assert story_of(table.history, ANA).curve


@pytest.mark.parametrize(
    ("chances", "told"), [((0.55, 0.2, 0.03, 0.41), "fought back to 41"), ((0.55, 0.2, 0.3, 0.1), "only slipped away")]
)
def test_a_lost_fight_with_a_rally_did_not_only_slip_away(chances, told):
    curve = [Point(number, number, number, chance, False) for number, chance in enumerate(chances)]
    assert told in gist(Story("", "", "", "orcs", 4, "heroes", False, curve, [], []))


def test_a_side_that_stayed_hidden_is_not_named_to_a_player():
    lurker = '[[combatant]]\nname = "Lurker"\nside = "guild"\nhidden = true\nhealth = 5\ninitiative = 1\n'
    table = duel("kill bo", "kill ada", text=DUEL + lurker)
    assert "guild" in as_markdown(story_of(table.history))
    assert "guild" not in as_markdown(story_of(table.history, ANA))


def test_a_blast_on_a_zone_is_told_with_whoever_threw_it():
    bomb = 'defence = 11\nabilities = [{ name = "bomb", damage = 5, area = true, range = 20 }]'
    text = DUEL.replace("defence = 11", bomb, 1) + 'zone = "Yard"\n[[zone]]\nname = "Hall"\nnext_to = ["Yard"]\n'
    story = story_of(duel("use bomb on yard", text=text).history)
    assert "Ada uses bomb" in story.turning_points[0].text


def test_a_fight_that_goes_on_after_a_rest_is_told_to_its_end(briefly):
    table = duel("kill bo", "rest", "add Wolf health 5", "kill ada")
    assert not story_of(table.history).heroes[0].standing
