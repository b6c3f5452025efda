"""The drawing of a map, apart from any fight."""

from random import Random

import pytest

from encounters.views.ground import map_view
from tests.systems.core.test_ground import WAREHOUSE, ground_of
from tui.map.crowd import Token, name_of
from tui.map.frame import cells_for
from tui.map.picture import picture
from tui.map.words import map_lines
from tui.widgets.drawing import Span, width_of

SIX = [*WAREHOUSE, {"name": "Yard", "next_to": {"Dock": 15}}, {"name": "Office", "door_to": {"Vault": 5}}]


def token(name, side="foes", **more):
    group = name.rpartition(" ")[0] if name[-1].isdigit() else ""
    return Token(name, name, group, side, "side0", Span("●"), **more)


def drawn(tables, people, width, height):
    view = map_view(ground_of(tables), "generic")
    made = picture(view, {zone.id: tuple(people.get(zone.id, ())) for zone in view.zones}, width, height)
    return made, ["".join(span.text for span in row) for row in made.rows]


TWENTY = {
    "floor": [
        token("Brannoch", "players", engaged=("Footpad 1", "Footpad 2")),
        token("Isaude", "players", engaged=("Captain",)),
        token("Footpad 1", engaged=("Brannoch",)),
        token("Footpad 2", engaged=("Brannoch",)),
        token("Captain", engaged=("Isaude",)),
        *(token(f"Footpad {number}") for number in range(3, 8)),
    ],
    "yard": [token("Pell", "players", toward="Dock"), token("Oriel", "players")],
    "gantry": [token(f"Poacher {number}") for number in range(1, 4)],
    "office": [token("Clerk", hidden=True)],
    "dock": [token(f"Hound {number}") for number in range(1, 5)],
}


def test_six_zones_and_twenty_fighters_are_all_named_in_the_smallest_terminal():
    text = "\n".join(drawn(SIX, TWENTY, 80, 11)[1]).replace("●", "").replace("  ", " ")
    for expected in ("Brannoch ⚔ Footpad 1,2", "Isaude ⚔ Captain", "Footpad ×5", "Pell →Dock", "Oriel", "Poacher ×3"):
        assert expected in text
    for expected in ("(Clerk)", "Hound ×4", "Vault", "▒", "20 m", "15 m", "30 m", "5 m", "door", "view"):
        assert expected in text
    assert "↔" not in text


def test_a_cell_leads_back_to_its_zone_and_fighter():
    made, lines = drawn(SIX, TWENTY, 80, 11)
    y = next(y for y, line in enumerate(lines) if "Captain" in line)
    assert made.at(lines[y].index("Captain"), y) == ("floor", "Captain")
    assert made.at(lines[y].index("Isaude"), y) == ("floor", "Isaude")
    assert made.at(made.boxes["vault"].x, made.boxes["vault"].y) == ("vault", "")


def test_a_hundred_rooms_in_a_square_are_laid_out_as_that_square():
    rooms = [
        {"name": f"R{i}", "next_to": [f"R{j}" for j in (i + 1, i + 10) if j < 100 and (j % 10 or j > i + 1)]}
        for i in range(100)
    ]
    view = map_view(ground_of(rooms), "generic")
    cells = cells_for(view, 80, 11)
    assert all(sum(abs(a - b) for a, b in zip(cells[x], cells[y], strict=True)) == 1 for x, y, *_ in view.links)


@pytest.mark.parametrize("seed", range(6))
def test_any_map_stays_inside_any_pane(seed):
    rng = Random(seed)
    names = [f"{rng.choice(['A', '大広間', 'The very long upper gallery'])} {n}" for n in range(rng.randint(1, 14))]
    tables = [
        {
            "name": name,
            "cover": "heavy",
            rng.choice(["next_to", "door_to", "overlooks"]): rng.sample(names[:i], min(i, 2)),
        }
        for i, name in enumerate(names)
    ]
    crowd = [token(f"{rng.choice(['Orc', '侍', 'Someone of some standing'])} {n}", active=n == 3) for n in range(60)]
    people = {zone: crowd[: rng.choice([0, 2, 60])] for zone in ground_of(tables).zones}
    for width, height in ((1, 1), (9, 2), (30, 5), (80, 11), (200, 40)):
        rows = drawn(tables, people, width, height)[0].rows
        assert len(rows) == height
        assert width < 30 or max(map(width_of, rows)) <= width


def test_the_words_say_what_the_picture_does():
    view = map_view(ground_of(SIX), "generic")
    lines = list(map_lines(view, {zone.id: tuple(TWENTY.get(zone.id, ())) for zone in view.zones}))
    assert lines[:3] == [
        "Floor: Brannoch engaged with Footpad 1, Footpad 2; Isaude engaged with Captain; Footpad ×5",
        "  next to Gantry, 20 m; next to Dock, 10 m; door to Office, 10 m; in view of Yard, 30 m",
        "Gantry (partial cover): Poacher ×3",
    ]
    assert "Yard: Pell (on the way to Dock); Oriel" in lines


def test_the_words_tell_the_dead_from_those_who_are_down():
    crowd = [token(f"Orc {n}", status=status) for n, status in enumerate(["dead", "dead", "down", "surrendered"], 1)]
    view = map_view(ground_of(SIX), "generic")
    lines = map_lines(view, {zone.id: tuple(crowd) for zone in view.zones})
    assert next(lines) == "Floor: Orc ×2 (dead); Orc 3 (down); Orc 4 (surrendered)"


@pytest.mark.parametrize(
    ("name", "short"),
    [("Old Brother Pell", "Pell"), ("Gardien de cloison 2", "Gardien 2"), ("Diacre à l’arc", "Diacre")],
)
def test_a_shortened_name_keeps_the_word_that_says_who_it_is(name, short):
    assert name_of([token(name)], 8) == short


def test_one_long_melee_leaves_the_other_zones_their_share_of_a_wide_pane():
    foes = [token(name, engaged=("Ana",)) for name in ("Bridge Troll", "Robber Captain", "Marsh Hag", "Cinder Imp")]
    melee = [token("Ana", "players", engaged=tuple(foe.id for foe in foes)), *foes]
    widths = sorted({box.width for box in drawn(SIX, {"floor": melee}, 180, 18)[0].boxes.values()})
    assert widths[0] >= 24 and widths[-1] <= 70


def test_a_link_without_a_line_keeps_its_distance_in_a_narrow_box():
    rooms = ["Bell tower", "Great stables", "Long gallery", "Old kitchens"]
    tables = [{"name": name, "overlooks": dict.fromkeys(rooms[:place], 35)} for place, name in enumerate(rooms)]
    assert "↔ 35 m" in "\n".join(drawn(tables, {}, 80, 4)[1])
