"""The models of one pack. To add one, write its file and list it here."""

from chocobayes.models.base import Model
from chocobayes.models.normal import Normal
from chocobayes.models.skewed import Skewed

# The first is the article's. It must suit any readings, and answers unless another beats it.
MODELS: list[type[Model]] = [Normal, Skewed]


def model_named(name: str) -> type[Model]:
    for kind in MODELS:
        if kind.name == name:
            return kind
    names = " or ".join(repr(kind.name) for kind in MODELS)
    raise ValueError(f"model must be {names}, not {name!r}")
