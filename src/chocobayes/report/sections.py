"""The parts of the report that appear only where the data or the config call for them."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from chocobayes.questions.groups import text as groups
from chocobayes.questions.lots import text as lots
from chocobayes.questions.packer import text as packer
from chocobayes.questions.pieces import text as pieces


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


PRODUCT_SECTIONS: list[Section] = [
    Section("packer.html", packer, packer.remarks),
    Section("lots.html", lots, lots.remarks),
    Section("groups.html", groups, groups.remarks),
    Section("pieces.html", pieces, pieces.remarks, pieces.shrank),
]
RATE_SECTIONS: list[Section] = [Section("group_rates.html", groups, groups.rate_remarks)]
