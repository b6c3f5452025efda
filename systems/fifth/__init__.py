"""The fifth edition, by the numbers of the System Reference Document 5.1. Its page in the manual gives the credit."""

from systems.fifth.system import Fifth

SYSTEM = Fifth()
