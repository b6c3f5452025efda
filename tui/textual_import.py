"""Import Textual's app without its command palette, which Fracas turns off.

The palette brings in a tree, a select box and more: a tenth of the time to first paint. `textual.app` and
`textual.theme` only name its classes, so those two are given blanks. Whoever asks for it later gets the real one.
"""

import sys
from importlib import import_module
from types import ModuleType

_PALETTE = "textual.command"
_NAMES = ("CommandListItem", "CommandPalette", "Provider", "SimpleProvider", "DiscoveryHit", "Hit", "Hits")

if _PALETTE not in sys.modules:
    sys.modules[_PALETTE] = ModuleType(_PALETTE)
    vars(sys.modules[_PALETTE]).update(dict.fromkeys(_NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[_PALETTE]
