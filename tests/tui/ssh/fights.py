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
combatant = [
  { name = "Mara", side = "heroes", player = "ana", initiative = 20, health = 10 },
  { name = "Odo", side = "heroes", player = "ben", initiative = 15, health = 10 },
  { name = "Vladimir", side = "dead", alias = "Stranger", initiative = 10, health = 7919, notes = "Fears garlic" },
  { name = "Lurker", side = "dead", hidden = true, initiative = 5, health = 30 },
]
"""

CELLAR = """
title = "Cellar"
system = "generic"
combatant = [{ name = "Rat", side = "vermin", initiative = 1 }]
"""
