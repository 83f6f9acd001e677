"""The parts of the report that appear only where the data or the config call for them."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from chocobayes.present.report import groups, lots, packer, pieces


class Section(NamedTuple):
    """A template that writes nothing where it has nothing to say.

    It is given `a`, a product's analysis (or `rate`), `config`, its own sentences as `say`, and
    `picture(name, description)`, which shows one of that product's figures (or of the project's).
    """

    template: str
    say: ModuleType
    # The few sentences that belong beside the headline, on the page and on the console.
    remarks: Callable[[Any], list[str]] = lambda _: []
    # Sentences for the first screen, each naming the product and what shrank in it.
    shrank: Callable[[Any], list[str]] = lambda _: []
    # A template of <dt> and <dd> pairs for the methods, given `analyses`, `rates` and `config`.
    methods: str = ""


PRODUCT_SECTIONS: list[Section] = [
    Section("packer.html", packer, packer.remarks, methods="packer_methods.html"),
    Section("lots.html", lots, lots.remarks, methods="lots_methods.html"),
    Section("groups.html", groups, groups.remarks, methods="group_methods.html"),
    Section("pieces.html", pieces, pieces.remarks, pieces.shrank, "piece_methods.html"),
]
RATE_SECTIONS: list[Section] = [Section("group_rates.html", groups, groups.rate_remarks)]
