"""What a file may say of a fighter, a scene or the rules, and how that is read."""
