"""The builder, driven by keys at 80×24."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from encounters.files.editing import EditedEncounter
from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from systems.core.sheets import kinds
from systems.registry import system_names
from tests.tui.screens import Driver, showing
from tui.builder import changes
from tui.builder.rows import Outline
from tui.builder.screen import BuilderScreen
from tui.screens.fight import FightScreen
from tui.screens.home import HomeScreen

pytestmark = pytest.mark.usefixtures("short_sums")

FRENCH = """# Ma rencontre
système = "mahamoth"

[scène]
surpris = "mutins"

# Le chef
[[combattants]]
nom = "Écorcheur"
camp = "mutins"
agilité = 2  # vif
armes = "hache"

[[combattants]]
nom = "[b]Ana[/]"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Gm(Driver):
    @property
    def screen(self):
        return self.app.screen

    @property
    def labels(self):
        return [item.label.strip() for item in self.screen.panels.top.list.items]

    async def go_to(self, label):
        await self.type("<home>", *["<down>"] * self.labels.index(label))

    async def type(self, *items):
        await super().type(*items)
        await self.pilot.pause()
        assert self.app.crash is None


@asynccontextmanager
async def builder(path=None, system=None, **settings):
    async with showing(lambda: BuilderScreen(path and Path(path), system), **settings) as driver:
        yield Gm(driver.pilot)


async def test_four_heroes_against_a_villain_and_twelve_brutes_are_built_saved_and_played():
    async with builder() as gm:
        await gm.press(*["down"] * system_names().index("mahamoth"), "enter")
        await gm.type("Gate", *["<enter>"] * 5, "villain", "<enter>", "12 brutes", "<enter>", "<escape>")
        for expected in ("heroes (4)", "foes (13)", "Brute ×12", "vitality 3*", "not saved"):
            assert expected in gm.text
        while gm.screen.meter.result is None:
            await gm.pilot.pause(0.05)
        assert list(gm.screen.meter.result.position.sides) == ["heroes", "foes"]
        await gm.press("f", "enter")
        assert isinstance(gm.pilot.app.screen, FightScreen)
    ranks = [fighter.sheet.rank for fighter in load_encounter("gate.toml").fighters]
    assert ranks == ["hero"] * 4 + ["villain"] + ["rabble"] * 12


async def test_a_fighter_is_made_in_the_form_and_a_wrong_value_is_turned_down():
    async with builder("mine.toml", "highlander") as gm:
        await gm.type("<enter>", "Zoé", "<enter>")
        await gm.go_to("constitution")
        await gm.type("9", "<enter>")
        assert "from 1 to 6" in gm.text
        await gm.type("5", "<enter>", "<right>")
        await gm.go_to("+ specialities")
        await gm.type("riding 2", "<enter>")
        await gm.go_to("+ weapons")
        await gm.type("<enter>", "swo", "<enter>", "Pike", "<enter>", "<down>", "2d6", "<enter>")
        await gm.type("<escape>", "<escape>", "p", "ana", "<enter>", "w")
        assert "health 35*" in gm.text
    [fighter] = load_encounter("mine.toml").fighters
    sheet = fighter.sheet
    assert (fighter.player, fighter.side, sheet.perception, sheet.specialities) == ("ana", "heroes", 3, {"riding": 2})
    assert [(weapon.name, str(weapon.damage)) for weapon in sheet.weapons] == [("sword", "1d8+2"), ("Pike", "2d6")]


async def test_editing_keeps_comments_order_and_spellings():
    Path("f.toml").write_text(FRENCH, encoding="utf-8")
    async with builder("f.toml") as gm:
        assert "[b]Ana[/]" in gm.text
        await gm.type("3", "<enter>", "s", "rebelles", "<enter>", "<enter>")
        await gm.go_to("agility")
        await gm.type("<right>")
        await gm.go_to("+ weapons")
        await gm.type("knife", "<enter>", "<escape>", "<down>", "x", "u", "w")
    expected = FRENCH.replace("mutins", "rebelles").replace("= 2", "= 3")
    assert Path("f.toml").read_text("utf-8") == expected.replace('"hache"', '["hache", "knife"]\ncount = 3')


async def test_unsaved_work_is_asked_about_and_offered_again():
    Path("f.toml").write_text(FRENCH, encoding="utf-8")
    async with builder("f.toml") as gm:
        await gm.type("x", "q")
        assert "Save your changes?" in gm.text
        await gm.press("escape", "ctrl+c")
        assert "Save your changes?" in gm.text
    assert Path("f.toml").read_text("utf-8") == FRENCH
    async with builder("f.toml") as gm:
        await gm.type("r", "w")
    assert [fighter.name for fighter in load_encounter("f.toml").fighters] == ["[b]Ana[/]"]


@pytest.mark.long
async def test_a_shipped_encounter_is_saved_as_a_copy_and_replaces_nothing_unasked():
    name, shipped = next(iter(shipped_encounters().items()))
    before = shipped.read_bytes()
    Path("taken.toml").write_text("precious", encoding="utf-8")
    async with builder(name) as gm:
        await gm.type("t", "<ctrl+u>", "Mine", "<enter>", "w", "taken", "<enter>")
        assert "taken.toml already exists" in gm.text
        await gm.type("n", "<enter>")
    assert (load_encounter("mine.toml").title, Path("taken.toml").read_text(encoding="utf-8")) == ("Mine", "precious")
    assert shipped.read_bytes() == before


async def test_the_mouse_selects_a_fighter_and_presses_the_keys_shown():
    Path("f.toml").write_text(FRENCH, encoding="utf-8")
    async with builder("f.toml") as gm:
        for word in ("[b]Ana", "more", "save"):
            y, line = next((y, line) for y, line in reversed(list(enumerate(gm.text.split("\n")))) if word in line)
            await gm.pilot.click(offset=(line.index(word), y))
            await gm.settle()
    assert Path("f.toml").read_text("utf-8") == FRENCH + "count = 2\n"


async def test_included_fighters_are_left_to_their_own_file():
    Path("party.toml").write_text('[[combatant]]\nname = "Ana"', encoding="utf-8")
    Path("f.toml").write_text('system = "generic"\ninclude = "party"', encoding="utf-8")
    async with builder("f.toml") as gm:
        for key in ("x", "<right>", "<enter>"):
            await gm.type(key)
            assert "Ana comes from party.toml" in gm.text
        assert not gm.screen.draft.unsaved


@pytest.mark.parametrize("game", system_names())
def test_every_number_of_a_templates_form_can_be_set(game):
    draft = EditedEncounter.new(game)
    changes.add_fighter(draft, next(iter(changes.templates_for(draft))))
    outline = Outline(str)
    outline.opened = ("weapons", 0)
    rows = [row for row in outline.rows(changes.fighter_subject(draft, 0)) if isinstance(row.kind, kinds.Number)]
    for row in rows:
        changes.set_in_fighter(draft, 0, row.steps, 3)
    after = {row.steps: row.value for row in outline.rows(changes.fighter_subject(draft, 0))}
    assert [after[row.steps] for row in rows] == [3] * len(rows)
    assert len(rows) >= 3


@pytest.mark.long
async def test_keys_in_one_burst_do_what_they_do_one_at_a_time():
    """Each of these opens or closes a screen or a panel, and the next letter means something else there."""
    keys = [*"nx", "down", "enter", *"wax", "enter", *"qi", "enter", *"ex", "enter", "escape", "escape", *"3", "enter"]
    outcomes = []
    for bursts in ([keys], [[key] for key in keys]):
        async with showing(HomeScreen) as screen:
            for burst in bursts:
                await screen.press(*burst)
            outcomes.append(screen.app.screen.draft.text)
            screen.app.screen.draft.discard()
    assert outcomes[0] == outcomes[1]
    assert all(line in outcomes[0] for line in ('title = "wax"', 'name = "qi"', 'side = "ex"', "count = 3"))
