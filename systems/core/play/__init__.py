"""Rules in motion: the turn machine, the questions that it asks, and what every game's actions share."""
