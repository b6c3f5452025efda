"""Any other game: order, health and effects are kept, and the sheet's own dice are rolled."""

from systems.generic.system import Generic

SYSTEM = Generic()
