"""What every game is built from: dice, odds, prompts, events, effects, the fight and its turn machine."""
