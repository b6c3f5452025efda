"""A party as a GM would write it, and an encounter for it."""

PARTY = """# The Tuesday table
title = "Lanterns"
system = "generic"

# Owes the guild 40 marks.
[[combatant]]
name = "Ada"
player = "ann"   # always late
side = "lanterns"
health = 20
initiative = 30
defence = 15
counters = { potions = 2, spells = { max = 3, refill = "rest" }, tricks = { max = 1, refill = "fight" } }
weapons = [{ name = "sword", attack = "1d20+5", damage = "1d8" }]
now = { damage = 4 }

[[combatant]]
name = "Bo"
player = "bob"
side = "lanterns"
initiative = 25
health = 12
"""

CELLAR = """
title = "Cellar"
system = "generic"
[[zone]]
name = "Vault"
next_to = ["Stairs"]
[[combatant]]
name = "Rat"
side = "vermin"
health = 3
initiative = 1
[[combatant]]
name = "Pregen"
player = "p1"
side = "heroes"
zone = "Stairs"
"""
