"""The fights that these tests host."""

HOLD = """
title = "The hold"
system = "mahamoth"
combatant = [
  { name = "Tenzin", side = "crew", player = "ana", rank = "hero", strength = 2, melee = 3, weapons = ["long blade"] },
  { name = "Dolma", side = "crew", player = "ben", rank = "hero", strength = 2, melee = 3, weapons = ["axe"] },
  { name = "Flayer", side = "mutineers", rank = "rabble", melee = 3, weapons = ["axe"] },
]
"""

CRYPT = """
title = "Crypt"
system = "generic"
template.hero = { side = "heroes", health = 100, weapons = [{ name = "sword" }] }
template.dead = { side = "dead", health = 7919, defence = 613, weapons = [{ name = "claw", attack = "1d20+457" }] }
combatant = [
  { name = "Mara", template = "hero", player = "ana", initiative = 20 },
  { name = "Odo", template = "hero", player = "ben", initiative = 15 },
  { name = "Vladimir", template = "dead", alias = "Stranger", initiative = 10, notes = "Fears garlic" },
  { name = "Lurker", template = "dead", hidden = true, initiative = 5 },
]
"""

CELLAR = """
title = "Cellar"
system = "generic"
combatant = [{ name = "Rat", side = "vermin", initiative = 1 }]
"""
