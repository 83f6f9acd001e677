"""What a pack really holds against its label, and how sure that is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chocobayes.api import Results, analyse
    from chocobayes.errors import InputError
    from chocobayes.pipeline.layout import SNAKEFILE
    from chocobayes.sampling import sample

__all__ = ["SNAKEFILE", "InputError", "Results", "analyse", "sample"]
_MODULES = {
    "SNAKEFILE": "pipeline.layout",
    "InputError": "errors",
    "Results": "api",
    "analyse": "api",
    "sample": "sampling",
}


def __getattr__(name: str) -> Any:
    # A run with nothing to do imports this package too, and should not wait for scipy.
    if name in _MODULES:
        return getattr(import_module(f"chocobayes.{_MODULES[name]}"), name)
    raise AttributeError(f"module 'chocobayes' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
