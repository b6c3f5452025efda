"""Simulation results, on the command line and on screen."""
