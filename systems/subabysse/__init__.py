"""Subabysse: percentile rolls, feints, fights under water, and wounds in place of hit points."""

from systems.subabysse.system import Subabysse

SYSTEM = Subabysse()
