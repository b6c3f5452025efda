"""The command language of a fight. One language serves the screen, line mode, SSH and the rule tests."""
