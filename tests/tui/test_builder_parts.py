"""What the builder edits beside fighters: templates, includes, rules, mistakes, and records within records."""

from pathlib import Path

import pytest

from encounters.files.editing import EditedEncounter
from encounters.files.loader import load_encounter
from encounters.files.own_bestiary import bestiary_folder
from encounters.views.doubts import doubts
from tests.tui.test_builder import builder
from tui.builder.rules import set_rule

pytestmark = pytest.mark.usefixtures("short_sums")

PLAIN = """system = "generic"  # any game

[[combatant]]
name = "Guard"
side = "watch"
count = 2
health = 9
"""


@pytest.fixture(autouse=True)
def plain(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("f.toml").write_text(PLAIN, encoding="utf-8")


def written(name="f.toml"):
    return Path(name).read_text("utf-8")


async def test_a_fighters_sheet_becomes_a_template_and_another_is_made_from_nothing():
    async with builder("f.toml") as gm:
        await gm.type("m", "<enter>")
        await gm.go_to("defence")
        await gm.type("14", "<enter>", "<escape>", "<delete>")
        assert "Guard is in use" in gm.text
        await gm.type("[b]Captain", "<enter>", "<enter>", "gua", "<enter>", "<escape>", "<escape>")
        await gm.type("a[b]cap", "<enter>", "<escape>", "w")
    assert '[template.Guard]\nhealth = 9\ndefence = 14\n\n[template."[b]Captain"]\ntemplate = "Guard"\n' in written()
    fighters = [(one.name, one.sheet.defence, str(one.sheet.health)) for one in load_encounter("f.toml").fighters]
    assert fighters == [("Guard 1", 14, "9"), ("Guard 2", 14, "9"), ("[b]Captain", 14, "9")]


async def test_effects_are_named_corrected_and_removed():
    async with builder("f.toml") as gm:
        await gm.type("E", "Burning", "<enter>", "1d6 1d6", "<enter>")
        assert "✗" in gm.text
        await gm.type("<ctrl+u>", "takes 1d6 fire", "<enter>", "Slow", "<enter>", "attack -2", "<enter>")
        await gm.type("slo", "<delete>", "<escape>", "w")
    assert load_encounter("f.toml").rules.named_effects == {"Burning": "takes 1d6 fire"}


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ('weapons = [{ name = "pike", attack = +5 }]', 'attack = "+5"'),
        ('armor = 16\n[[combatant]]\nname = "Orc"\nweapons = [{ name = "axe", damage = "1d8" }]', "defence = 16"),
    ],
)
async def test_numbers_that_are_seldom_meant_are_warned_of(more, warning):
    Path("f.toml").write_text(f'{PLAIN}{more}\n[[combatant]]\nname = "Ana"\n', encoding="utf-8")
    assert [warning in doubt for doubt in doubts(load_encounter("f.toml"))] == [True]
    async with builder("f.toml") as gm:
        assert warning in " ".join(gm.text.split())


@pytest.mark.long
async def test_a_file_is_included_edited_from_there_and_dropped():
    Path("party.toml").write_text('system = "generic"\n[[combatant]]\nname = "Ana"\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("i", "nowhere", "<enter>")
        assert "There is no file “nowhere”" in gm.text
        await gm.type("<ctrl+u>", "part", "<enter>", "<enter>", "3", "<enter>", "wq")
        assert "Ana ×3" in gm.text
        await gm.type("<escape>", "w")
        assert len(load_encounter("f.toml").fighters) == 5
        await gm.type("i", "<delete>", "<escape>", "w")
    assert written() == PLAIN


async def test_a_file_of_nothing_but_effects_or_zones_is_offered_to_be_included():
    Path("hexes.toml").write_text('[effects]\nHex = "attack -1"\n', encoding="utf-8")
    Path("keep.toml").write_text('[[zone]]\nname = "Hall"\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("i")
        assert "hexes.toml" in gm.text and "keep.toml" in gm.text


async def test_a_rule_shows_its_origin_and_is_corrected_and_given_back():
    Path("f.toml").write_text('system = "mahamoth"\n[[combatant]]\nname = "A"\nweapons = "axe"\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("r", "legendary")
        assert next(line for line in gm.text.splitlines() if "2d6" in line).strip("│ ").endswith("house")
        await gm.type("<enter>", "lots", "<enter>")
        assert "✗" in gm.text
        await gm.type("<ctrl+u>", "3d6", "<enter>")
        assert "Usually 2d6." in gm.text
        await gm.type("<ctrl+u>", "weapons", "<enter>", "axe", "<enter>", "<enter>", "d12", "<enter>")
        await gm.type(*["<escape>"] * 3, "w")
        encounter = load_encounter("f.toml")
        assert (encounter.rules.legendary_damage, str(encounter.fighters[0].sheet.weapons[0].damage)) == ("3d6", "1d12")
        await gm.type("r", "changed", "<delete>", "<delete>", "<escape>", "w")
    assert "rules" not in written()


def test_a_rule_keeps_the_files_spelling_and_its_neighbours():
    draft = EditedEncounter('système = "generic"\n[règles]\nTies-Hit = false  # page 12\n')
    set_rule(draft, ("ties_hit",), "yes")
    set_rule(draft, ("round_cap",), "30")
    assert draft.text == 'système = "generic"\n[règles]\nTies-Hit = true  # page 12\nround_cap = 30\n'


async def test_a_file_opens_at_its_mistake_and_keeps_its_line_ends():
    broken = PLAIN + "# \t[b]\n" * 40 + 'defense = "high"\narmour = \n'
    Path("f.toml").write_bytes(broken.replace("\n", "\r\n").encode())
    async with builder("f.toml") as gm:
        assert '48  defense = "high"' in gm.text
        await gm.type("<ctrl+k>", "defence = 12", "<escape>")
        assert "Save your changes?" in gm.text
        await gm.type("e", "<ctrl+s>", "<end>", "1", "<ctrl+s>")
        assert "Guard ×2" in gm.text
    mended = broken.replace('defense = "high"', "defence = 12").replace("armour = ", "armour = 1")
    assert Path("f.toml").read_bytes() == mended.replace("\n", "\r\n").encode()


async def test_a_mistake_in_an_included_file_opens_that_file():
    Path("f.toml").write_text('include = "party"\n' + PLAIN, encoding="utf-8")
    Path("party.toml").write_text('[[combatant]]\nnme = "Ana"\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("<tab>", "<ctrl+end>")
        await gm.type(*["<down>"] * 3, "<up>", "<home>", "<right>", "a", "<ctrl+s>")
        assert "Guard ×2" in gm.text
    assert written("party.toml") == '[[combatant]]\nname = "Ana"\n'


@pytest.mark.parametrize("typed", ["sword", 'weapons = ["sword"]'])
async def test_a_weapon_that_the_game_lacks_shows_its_numbers_to_be_filled_in(typed):
    async with builder("f.toml") as gm:
        await gm.type("<enter>")
        await gm.go_to("+ weapons")
        await gm.type(typed, "<enter>")
        for expected in ("fill in its numbers", "1d20", "1d6"):
            assert expected in gm.text
        await gm.type("+4", "<enter>", "2d4", "<enter>", "<escape>", "w")
    assert 'weapons = [{ name = "sword", attack = "1d20+4", damage = "2d4" }]' in written()


async def test_rare_keys_wait_behind_one_row_until_they_are_set():
    async with builder("f.toml") as gm:
        await gm.type("<enter>")
        assert "alias" not in gm.labels
        await gm.go_to("▸ more")
        await gm.type("<enter>")
        await gm.go_to("alias")
        await gm.type("Shadow", "<enter>", "<escape>", "<enter>")
        assert ("alias" in gm.labels, "arrives" in gm.labels) == (True, False)


async def test_the_users_bestiary_is_searched_without_opening_its_files():
    (folder := bestiary_folder("generic")).mkdir(parents=True)
    for number in range(300):
        (folder / f"Imp n{number}.toml").write_text("not TOML", encoding="utf-8")
    (folder / "Zombie ox.toml").write_text('[template."Zombie ox"]\nhealth = 31\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("a", "imp n", "<pagedown>", *["<pagedown>"] * 3)
        assert gm.labels[-1].endswith("more: type to find them")
        await gm.type("<ctrl+u>", "ox")
        assert "health 31" in gm.text
        await gm.type("<enter>", "<enter>", "<escape>")
        assert "Zombie ox ×2" in gm.text


async def test_changed_keys_reach_the_builder():
    async with builder("f.toml", keys={"undo": "y", "builder_remove": "ctrl+d"}) as gm:
        await gm.type("x")
        assert "Guard ×2" in gm.text
        await gm.type("<ctrl+d>", "u")
        assert "watch (2)" not in gm.text
        await gm.type("y")
        assert "Guard ×2" in gm.text


async def test_lists_of_words_counters_abilities_and_a_weapons_rider_are_made_in_the_form():
    async with builder("f.toml") as gm:

        async def give(label, *typed):
            await gm.go_to(label)
            await gm.type(*typed, "<enter>")

        await gm.type("<enter>")
        await give("▸ more")
        await give("+ resists", "fire, cold")
        await give("+ counters", "potions 2", "<enter>", "breath", "<enter>", "<down>", "5-6")
        await give("+ abilities", "breath", "<enter>", "4d6")
        await give("+ weapons", "bite")
        await give("▸ more")
        await give("rider", "<enter>", "<down>", "1d4")
        await gm.type("<escape>", "w")
        assert "counters: potions (max 2)" in gm.text
    assert written().removeprefix(PLAIN).splitlines() == [
        'resists = ["fire", "cold"]',
        'counters = { potions = 2, breath = { refill = "5-6" } }',
        'abilities = [{ name = "breath", damage = "4d6" }]',
        'weapons = [{ name = "bite", rider = { damage = "1d4" } }]',
    ]


async def test_an_include_that_has_the_same_heroes_names_them():
    Path("f.toml").write_text('system = "5e"\n[[combatant]]\ntemplate = "Maro"\n', encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("i", "goblin-toll", "<enter>")
        assert "It has its own Maro." in gm.text
