"""The independent-packs models. To add one, write its file and list it here."""

from chocobayes.models.base import Model
from chocobayes.models.normal import Normal
from chocobayes.models.skewed import Skewed

# The first must suit any readings, and answers unless another beats it.
MODELS: list[type[Model]] = [Normal, Skewed]


def model_named(name: str) -> type[Model]:
    """Return the model of this name, or raise a ValueError that lists the names."""
    for kind in MODELS:
        if kind.name == name:
            return kind
    names = " or ".join(repr(kind.name) for kind in MODELS)
    raise ValueError(f"model must be {names}, not {name!r}")
