"""The commands that change the fight itself. They are given to the rules, and so go into an action's journal."""
