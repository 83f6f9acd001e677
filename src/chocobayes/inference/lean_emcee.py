"""emcee, imported without scipy.stats.

emcee imports that for one move, KDEMove, which we never make. It takes a third of a second, twenty
times as long as the rest of emcee. Here it waits until somebody does make that move.
"""

import sys
from importlib import import_module
from typing import Any

__all__ = ["emcee"]


def _gaussian_kde(*arguments: Any, **options: Any) -> Any:
    return import_module("scipy.stats").gaussian_kde(*arguments, **options)


if "scipy.stats" in sys.modules:
    import emcee
else:
    # None makes the import fail, which emcee allows for: scipy is optional to it.
    sys.modules["scipy.stats"] = None  # type: ignore[assignment]
    try:
        import emcee
    finally:
        del sys.modules["scipy.stats"]
    emcee.moves.kde.gaussian_kde = _gaussian_kde
