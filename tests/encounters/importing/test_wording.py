"""What a stat block's sentences become. The creatures are invented, in the manners of several publishers."""

import pytest

from encounters.importing.monsters.defences import read_defences
from encounters.importing.monsters.sheet import convert
from encounters.importing.stat_block import Feature, StatBlock, plain

MELEE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
BITE = MELEE + "7 (1d8 + 3) piercing damage"
SHOT = "Ranged Weapon Attack: +4 to hit, range 80/320 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
CONE = "The grub spits in a 30-foot cone. "


def sheet(*features):
    """Each is an action's name and text, or also its section."""
    listed = [Feature(section, name, plain(text)) for name, text, section in ((*one, "action")[:3] for one in features)]
    return convert(StatBlock("Grub", 10, 10, features=listed))


def reminders(table):
    return [(entry["name"], entry["when"], entry["text"]) for entry in table.get("texts", ()) if "when" in entry]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Pack Tactics", "While in darkness, the grub has advantage on attack rolls if an ally is near."),
        ("Pack Tactics", "The grub has advantage on attack rolls if two of its allies are near."),
        ("Magic Resistance (Moth Form Only)", "The grub has advantage on saving throws against spells."),
        ("Regeneration", "The grub regains 10 hit points at the start of its turn if it is in water."),
    ],
)
def test_a_usual_trait_with_a_proviso_is_left_to_the_gm(name, text):
    table = sheet((name, text, "trait")).table
    assert not table.keys() & {"pack_tactics", "magic_resistance", "effects"}
    assert reminders(table) == [(name, "turn", text)]


def test_an_action_that_needs_a_condition_stays_text_in_the_later_layout():
    text = "Dexterity Saving Throw: DC 16, one creature that has the Prone condition. Failure: 7 (2d6) Acid damage."
    assert sheet(("Stamp", text)).manual == ["Stamp"]


def test_an_option_has_the_range_of_the_action_that_offers_it():
    text = (
        "The grub hums as described below, at each creature within 90 feet. "
        "Low Hum. Each creature that fails a DC 12 Wisdom saving throw is frightened for 1 hour."
    )
    [hum] = sheet(("Hum", text)).table["abilities"]
    assert (hum["range"], hum["inflicts"]) == (90, "frightened for 1 hour")


@pytest.mark.parametrize(
    "text",
    [
        BITE + ".",
        BITE,
        "_Melee Weapon Attack:_ +5 to hit, reach 5 ft., one target. _Hit:_ 7 (1d8+3) piercing damage.",
        "<i>Melee Weapon Attack:</i> +5 to hit, reach 5&nbsp;ft., one target. <i>Hit:</i> 7 (1d8 + 3) piercing damage.",
        "Melee Weapon Attack: +5 to hit, 5 ft., one target, 7 (1d8+3) piercing damage.",
        "Melee Weapon Attack: +5 to hit, 5', one creature,. 7 (1d8+3) piercing.",
        "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage.",
        "Melee Attack Roll: +5, reach 5 ft. 7 (1d8 + 3) Piercing damage.",
        "Melee Weapon Attack. + 5 to hit, reach 5 ft., one target. Hit 7 (1d8 + 3) piercing damage.",
        "Melee weapon attack: 5 to hit, range 5 ft., one target. Hit: 1d8+3 piercing damage.",
        "Melee Attack: +5 to hit, reach 5 feet, one target. Hit: (1d8 + 3) points of piercing damage.",
        "+5 to hit, reach 5 ft., one target. Hit: The target takes 7 (1d8 + 3 piercing damage.",
    ],
)
def test_a_plain_attack_is_one_weapon_however_it_is_worded(text):
    table = sheet(("Bite", text)).table
    assert table["weapons"] == [{"name": "Bite", "attack": "+5", "damage": "1d8+3 piercing"}]
    assert not reminders(table)


def resist(test, **rest):
    return {"rider": {"resist": test, **rest}}


CON = "constitution against 12"


@pytest.mark.parametrize(
    ("rest", "keys"),
    [
        (" plus 3 (1d6) fire damage.", {"damage": "1d8+3 piercing + 1d6 fire"}),
        (" + 3 (1d6) fire and 2 cold damage.", {"damage": "1d8+3 piercing + 1d6 fire + 2 cold"}),
        (" plus 3 (1d6) void damage.", {"damage": "1d8+3 piercing + 1d6 void"}),
        (", or 8 (1d10 + 3) piercing damage if used with two hands, plus 3 (1d6) fire damage.", {"damage": "1d8+3 piercing + 1d6 fire"}),
        (", and the target is grappled (escape DC 13).", {"inflicts": "grappled", "escape": 13}),
        (", and the target is grappled (escape DC 13). While grappled, it is restrained.", {"inflicts": "grappled", "escape": 13, "rider": {"inflicts": "restrained"}}),
        (" and grapples (escape DC13).", {"inflicts": "grappled", "escape": 13}),
        (", and the target has the Poisoned condition until the start of the grub's next turn.", {"inflicts": "poisoned until start of user"}),
        (". If the target is a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone.", resist("strength against 12", inflicts="prone")),
        ("  and the target makes a DC 12 Strength saving throw  falling prone on a failure.", resist("strength against 12", inflicts="prone")),
        (". The target must succeed on a DC 12 Constitution saving throw against this magic or fall unconscious for 1 minute. It wakes if it takes damage.", resist(f"{CON} magical", inflicts="unconscious until hurt")),
        (" and target: DC 12 Con save or be blinded 1 min.", resist(CON, inflicts="blinded for 10 rounds")),
        (", and the target must make a DC 12 CON save, taking 7 (2d6) poison damage on a failed save, or half as much damage on a successful one.", resist(CON, damage="2d6 poison", half=True)),
        (" plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 12 Constitution saving throw.", resist(CON, damage="2d6 poison", half=True)),
        (" + 7 (2d6) poison (DC 12 Con half).", resist(CON, damage="2d6 poison", half=True)),
        (" + 7 (2d6) poison (DC 12 Con negates).", resist(CON, damage="2d6 poison")),
        (". The target makes a DC 12 Constitution saving throw. If the saving throw fails, it takes 7 (2d6) cold damage.", resist(CON, damage="2d6 cold")),
        (". The target must succeed on a Constitution saving throw (DC 12) or take 7 (2d6) poison damage and become poisoned for 1 minute.", resist(CON, damage="2d6 poison", inflicts="poisoned for 10 rounds")),
        (". The target must succeed on a DC 12 Constitution saving throw or take 3 (1d6) cold damage at the start of each of its turns. It can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.", resist(CON, inflicts=f"Bite takes 1d6 cold until passes {CON}")),
        (". If the target is a creature, it is subjected to the following effect. Constitution Saving Throw: DC 12. Failure: The target has the Paralyzed condition until the end of its next turn.", resist(CON, inflicts="paralyzed until end of target")),
    ],
)  # fmt: skip
def test_what_follows_a_hit_is_played(rest, keys):
    weapon = sheet(("Bite", BITE + rest)).table["weapons"][0]
    assert weapon == {"name": "Bite", "attack": "+5", "damage": "1d8+3 piercing", **keys}


@pytest.mark.parametrize(
    ("rest", "told"),
    [
        (", plus 2 (1d4) piercing damage if the attack roll had Advantage.", "Plus 2 (1d4) piercing"),
        (" plus 3 (1d6) acid damage at the start of the grub's next turn.", "Plus 3 (1d6) acid"),
        (", or 3 (1d4 + 1) piercing damage if the grub is bloodied.", "Or 3 (1d4 + 1) piercing"),
        (". If the grub ran 20 feet first, the target must succeed on a DC 12 Strength saving throw or fall prone.", "If the grub ran"),
        (". If the target is Small or smaller, it is grappled (escape DC 9).", "If the target is Small"),
        (". Each creature within 5 feet of the target must succeed on a DC 12 Dexterity saving throw or take 3 (1d6) fire damage.", "Each creature"),
        (". The target must succeed on a DC 12 Wisdom saving throw or forget its name.", "The target must"),
        (" plus 3 (1d6) fire damage in its winged form.", "Plus 3 (1d6) fire"),
        (" plus 3 (1d6) fire damage (moth form only).", "Plus 3 (1d6) fire"),
        (" plus 3 (1d6) fire damage, but only once a turn.", "Plus 3 (1d6) fire"),
        (" plus 3 (1d6) fire damage on a failed DC 12 Dexterity save.", "Plus 3 (1d6) fire"),
        (" and the target is not knocked prone.", "And the target is not"),
        (" plus 1d4 Strength damage.", "Plus 1d4 Strength"),
    ],
)  # fmt: skip
def test_what_only_sometimes_follows_is_not_guessed_but_told(rest, told):
    table = sheet(("Bite", BITE + rest)).table
    assert table["weapons"] == [{"name": "Bite", "attack": "+5", "damage": "1d8+3 piercing"}]
    [(name, when, text)] = reminders(table)
    assert (name, when) == ("Bite", "attack") and text.startswith(told)


@pytest.mark.parametrize("text", [BITE.replace("+5", "+2 + PB"), MELEE + "1d8 + 3 + PB cold damage.", MELEE + "7 (ld8 + 3) cold damage."])  # fmt: skip
def test_an_attack_whose_figures_are_in_doubt_stays_text(text):
    assert sheet(("Bite", text)).manual == ["Bite"]


@pytest.mark.parametrize("between", [" in melee or ", ", or "])
def test_a_weapon_that_may_be_thrown_is_two(between):
    text = (
        "Melee or Ranged Weapon Attack: -1 to hit, reach 5 ft. or range 30/120 ft., one target. "
        f"Hit: 6 (2d6 − 1) piercing damage{between}2 (1d6 – 1) piercing damage at range."
    )
    assert sheet(("Spear", text)).table["weapons"] == [
        {"name": "Spear", "attack": "-1", "damage": "2d6-1 piercing"},
        {"name": "Ranged Spear", "attack": "-1", "damage": "1d6-1 piercing", "range": "30/120"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        CONE + "Each creature there must make a DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed save, or half as much damage on a successful one.",
        CONE + "Each creature there makes a DC 13 DEX save. On a failure, it takes 14 (4d6) acid damage. On a success, it takes half the damage.",
        CONE + "All creatures in it take 14 (4d6) acid damage, or half damage with a successful DC 13 Dexterity saving throw.",
        CONE + "Creatures in it who fail a DC 13 Dexterity saving throw take 14 (4d6) acid damage. The others take half damage.",
        "Spits in a 30' cone. Each creature in area: 14 (4d6) acid (DC 13 Dex half).",
        "Dexterity Saving Throw: DC 13, each creature in a 30-foot Cone. Failure: 14 (4d6) Acid damage. Success: Half damage.",
    ],
)  # fmt: skip
def test_a_breath_is_an_ability_with_its_recharge(text):
    table = sheet(("Acid Spit (Recharge 5–6)", text)).table
    assert table["counters"] == {"acid_spit": {"max": 1, "refill": "5-6"}}
    assert table["abilities"] == [
        {"name": "Acid Spit", "resist": "dexterity against 13", "damage": "4d6 acid", "half": True, "area": True}
        | {"range": 30, "uses": "acid_spit"}
    ]


def test_an_ability_that_needs_what_is_not_followed_stays_text():
    text = "A creature grappled by the grub must succeed on a DC 12 Strength saving throw or take 7 (2d6) acid damage."
    table, automated, manual = sheet(("Digest", text), ("Bite", BITE))
    assert (automated, manual) == (["Bite"], ["Digest"])
    assert reminders(table) == [("Digest", "action", text)] and "abilities" not in table


FIRE = CONE + "Each creature there must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) fire damage."
FOG = CONE + "Each creature there must succeed on a DC 13 Constitution saving throw or be blinded for 1 minute."
OFFER = "The grub uses one of the following breaths."


@pytest.mark.parametrize(
    "features",
    [
        [("Breaths (2/Day)", f"{OFFER}\n**Fire Breath.** {FIRE}\n**Fog Breath.** {FOG}")],
        [("Breaths (2/Day)", OFFER), ("Fire Breath", FIRE), ("Fog Breath", FOG)],
    ],
)
def test_the_options_of_an_action_share_its_limit(features):
    table, automated, _manual = sheet(*features)
    assert automated == ["Breaths"] and table["counters"] == {"breaths": {"max": 2, "refill": "rest"}}
    assert {one["name"]: one["uses"] for one in table["abilities"]} == {
        "Fire Breath": "breaths",
        "Fog Breath": "breaths",
    }


ARMS = [("Bite", BITE), ("Hooked Claws", BITE), ("Bow", SHOT), ("Fog (Recharge 6)", FOG), ("Dig", "It digs.")]
B, C = "Bite", "Hooked Claws"


@pytest.mark.parametrize(
    ("text", "routines", "reminded"),
    [
        ("The grub makes three attacks: one with its bite and two with its claws.", [B, C, C], False),
        ("One Bite attack and two Hooked Claw attacks.", [B, C, C], False),
        ("The grub attacks twice with its bite.", [B, B], False),
        ("The grub attacks once with its bite and twice with its claws.", [B, C, C], False),
        ("The grub can use its Fog. It then makes 2 bite attacks.", ["Fog", B, B], False),
        ("The grub makes two Bite attacks and uses Fog if available.", [B, B, "Fog"], False),
        ("The grub makes two Bite or Bow attacks.", [[B, B], ["Bow", "Bow"]], False),
        ("The grub makes two attacks, using Bite or Bow in any combination.", [[B, B], ["Bow", "Bow"], [B, "Bow"]], False),
        ("The grub makes two melee attacks or three ranged attacks.", [[B, B], [C, C], [B, C], ["Bow"] * 3], False),
        ("The grub makes two attacks: one with its bite and one with its claws or bow.", [[B, C], [B, "Bow"]], False),
        ("The grub makes a bite attack and a claw attack.", [B, C], False),
        ("The grub makes two bite attacks. Alternatively, it can use Bow twice.", [[B, B], ["Bow", "Bow"]], False),
        ("The grub makes two melee attacks, only one of which can be a bite.", [[C, B], [C, C]], True),
        ("The grub makes two bite attacks. It can use Fog in place of one.", [B, B], True),
        ("The grub makes two bite attacks. It can replace one attack with a use of Fog.", [[B, B], [B, "Fog"]], False),
        ("The grub makes a bite attack and a claw attack. It can use its Bow in place of its bite.", [[B, C], ["Bow", C]], False),
        ("The grub makes two bite attacks. It can use Dig in place of one attack.", [B, B], True),
        ("The grub makes two bite attacks. It can make one claw attack in place of its two bites.", [B, B], True),
        ("The grub makes a bite attack and a claw attack. If both hit, it gloats.", [B, C], True),
        ("The grub makes two bite attacks and uses Dig.", [B, B], True),
        ("The grub makes two tail attacks.", None, True),
        ("The grub makes 1d4 bite attacks.", None, True),
        ("The grub makes two attacks with its tail.", None, True),
    ],
)  # fmt: skip
def test_a_multiattack_lists_what_it_may_be(text, routines, reminded):
    table, automated, _manual = sheet(("Multiattack", text), *ARMS)
    assert table.get("multiattack") == routines
    assert ("Multiattack" in automated) == bool(routines)
    assert any(name == "Multiattack" for name, _when, _text in reminders(table)) == reminded


def test_legendary_actions_name_what_they_do():
    table = sheet(
        ("Bite", BITE),
        ("Legendary Resistance (2/Day)", "It may turn a failed save into a success.", "trait"),
        ("Snap", "The grub makes one bite attack.", "legendary"),
        ("Flare (Costs 2 Actions)", FIRE, "legendary"),
        ("Peer", "The grub looks about.", "legendary"),
    ).table
    assert (table["legendary_actions"], table["legendary_resistances"]) == (3, 2)
    assert table["legendary"] == [
        {"name": "Snap", "does": "Bite", "cost": 1},
        {"name": "Flare", "does": "Flare", "cost": 2},
    ]
    assert table["abilities"][0]["legendary"] and table["texts"][-1]["name"] == "Peer (legendary)"


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("When the grub dies, it bursts.", "falls"),
        ("Whoever hits it with a melee attack takes 3 (1d6) fire damage.", "hurt"),
        ("If the grub rolls 20 feet at a foe and then hits it with a bite, that foe falls over.", "turn"),
        ("At the start of its turn, the grub glows.", "turn"),
        ("The grub can innately cast light.", "action"),
        ("The grub breathes water.", None),
    ],
)
def test_a_trait_is_kept_whole_for_the_moment_when_it_matters(text, when):
    [entry] = sheet(("Oddity", text, "trait")).table["texts"]
    assert (entry["text"], entry.get("when")) == (text, when)


def unless(metal=""):
    return [f"{sort} unless magical{metal}" for sort in ("bludgeoning", "piercing", "slashing")]


@pytest.mark.parametrize(
    ("text", "types", "is_whole"),
    [
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", ["cold", *unless()], True),
        ("cold,bludgeoning,piercing,and slashing from nonmagical weapons that aren't silvered", ["cold", *unless(" or silvered")], True),
        ("damage from nonmagical, non-adamantine weapons", unless(" or adamantine"), True),
        ("fire; bludgeoning, piercing, and slashing while in dim light", ["fire"], False),
        ("piercing from magic weapons wielded by poets", [], False),
        ("Fire, Poison; Poisoned", ["fire", "poison"], True),
    ],
)  # fmt: skip
def test_a_resistance_is_played_only_if_it_always_holds(text, types, is_whole):
    found = read_defences(text)
    assert (found.types, found.is_whole) == (types, is_whole)


def test_a_long_text_is_kept_in_pieces():
    text = " ".join(f"word{number}" for number in range(1500))
    pieces = [entry["text"] for entry in sheet(("Lore", text, "trait")).table["texts"]]
    assert " ".join(pieces) == text and max(map(len, pieces)) <= 4000


@pytest.mark.parametrize(
    ("whom", "targets"),
    [
        ("The grub spits in a 15-foot cone. Each creature in that area", None),
        ("The grub spits in a 60-foot cone. Each creature in that area", 3),
        ("The grub spits in a 90-foot line that is 5 feet wide. Each creature in that line", None),
        ("The grub spits at a point within 120 feet. Each creature in a 20-foot-radius sphere", 4),
        ("Each creature within 30 feet of the grub", 6),
    ],
)
def test_a_large_area_catches_more(whom, targets):
    text = f"{whom} must succeed on a DC 12 Strength saving throw or take 7 (2d6) acid damage."
    assert sheet(("Spit", text)).table["abilities"][0].get("targets") == targets


STUNS = BITE + " and the target must succeed on a DC 13 Constitution saving throw or be stunned "
BURST = "Each creature within 10 feet must succeed on a DC 13 Wisdom saving throw or take 7 (2d6) psychic damage."


@pytest.mark.parametrize(
    "ending",
    [
        "for 1d4 rounds.",
        "for 1 turn.",
        "until its next turn.",
        "for 1 minute. The target can repeat the saving throw at the start of each of its turns.",
    ],
)
def test_an_end_that_is_not_played_is_left_to_the_gm(ending):
    assert ending.rpartition(". ")[2] in reminders(sheet(("Bite", STUNS + ending)).table)[0][2]


def test_a_duration_may_be_in_words():
    [bite] = sheet(("Bite", STUNS + "for one minute.")).table["weapons"]
    assert bite["rider"]["inflicts"] == "stunned for 10 rounds"


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("one Bite attack and 1d4 Claw attacks", None),
        ("twelve Claw attacks and one Bite attack", None),
        ("two Claw attacks, or three Claw attacks while raging", ["Claw", "Claw"]),
    ],
)
def test_a_number_of_attacks_that_is_not_fixed_is_left_to_the_gm(text, routine):
    table = sheet(("Multiattack", f"The grub makes {text}."), ("Bite", BITE), ("Claw", BITE)).table
    assert table.get("multiattack") == routine and reminders(table)[0][0] == "Multiattack"


def test_melee_attacks_that_are_not_named_may_be_mixed_and_so_may_a_legendary_one():
    legendary = ("Attack", "The grub makes one claw attack or bite attack.", "legendary")
    table = sheet(("Multiattack", "The grub makes two melee attacks."), ("Bite", BITE), ("Claw", BITE), legendary).table
    assert ["Bite", "Claw"] in table["multiattack"]
    assert [one["does"] for one in table["legendary"]] == ["Claw", "Bite"]


def test_so_many_targets_are_no_blast_and_healing_by_half_is_no_half_damage():
    text = (
        BURST.replace("Each creature", "Up to three creatures")
        + " The grub regains hit points equal to half the damage."
    )
    [rays] = sheet(("Rays", text)).table["abilities"]
    assert (rays["targets"], rays["spares_friends"], "half" in rays) == (3, True, False)


@pytest.mark.parametrize(
    ("limit", "counter"),
    [
        ("Once per day", {"max": 1, "refill": "rest"}),
        ("3 per Day", {"max": 3, "refill": "rest"}),
        ("1/Week", {"max": 1}),
    ],
)
def test_a_limit_may_be_in_words(limit, counter):
    assert sheet((f"Burst ({limit})", BURST)).table["counters"] == {"burst": counter}


def test_a_lair_action_is_called_so_and_brought_to_mind():
    assert reminders(sheet(("Mud", "The floor runs.", "lair")).table) == [("Mud (lair)", "turn", "The floor runs.")]
