"""The config's keys, their defaults and their allowed values."""

import math
import re
import unicodedata
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    field_validator,
    model_validator,
)

from chocobayes.config.units import KNOWN, Amount, as_one_amount, unit_named
from chocobayes.text import fold

UNNAMED = "unnamed"
USUAL_PRECISION = "0.25%"

T = TypeVar("T")
OneOrMore = Annotated[list[T], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
Positive = Annotated[float, Field(gt=0)]
Text = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, int | float) else v)]
Role = Literal[  # a column is given the first of these that it can have
    "net_weight",
    "weight",
    "box_weight",
    "label_weight",
    "product",
    "measure_date",
    "time",
    "ball_number",
    "unit",
    "lot",
    "adjusted",
    "price",
    "count",
]


def amount_in(value: Any) -> Amount:
    """Parse a number with or without a unit, such as 28 or `1.69 oz`."""
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("_", "")
    text = as_one_amount(text[:60].casefold())
    match = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) *(\D.*)?", text)
    if not match or not math.isfinite(float(match[1])) or (match[2] and not unit_named(match[2])):
        raise ValueError(f"write a number, such as 28 or 1.69 oz; the units are {KNOWN}")
    return Amount(float(match[1]), unit_named(match[2] or ""))


def _as_typed(value: Any) -> float | str:
    amount = amount_in(value)
    return str(amount) if amount.unit else amount.number


def _tolerance(value: Any) -> str | float:
    if (name := fold(str(value))) in ("eu", "jp"):
        return name
    if name in ("us", "usa"):
        raise ValueError(
            "we have no table for the US. Look up the product's maximum allowable variation (MAV) "
            "and type it as that product's tolerance, such as tolerance: 0.5 oz"
        )
    advice = "write eu, jp or the allowed shortfall in grams, such as 1.5"
    try:
        return _amount(amount_in(value).in_base, "", advice)
    except ValueError:
        raise ValueError(advice) from None


def _day(value: Any) -> str:
    try:
        year, month, day = map(int, re.split(r"[-/.]", str(value).removesuffix(" 00:00:00")))
        if year >= 1900:
            return date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        pass
    raise ValueError("write a day with the year first, such as 2026-10-01")


Day = Annotated[str, BeforeValidator(_day)]  # such as 2026-10-01
Tolerance = Annotated[Literal["eu", "jp"] | float, PlainValidator(_tolerance)]
AsTyped = Annotated[float | str, BeforeValidator(_as_typed)]  # text where it names a unit
# In grams or millilitres, whichever unit it was typed in.
InBase = Annotated[float, BeforeValidator(lambda value: amount_in(value).in_base)]
Size = Annotated[InBase, Field(gt=0)]
SizeOrZero = Annotated[InBase, Field(ge=0)]


class Section(BaseModel):
    """A group of settings, which refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class OwnPrior(Section):
    """One product's prior, in grams as typed. A key left out keeps its default."""

    mean: Size | None = None
    mean_sd: Size | None = None
    sd_max: Size | None = None


class PackerConfig(Section):
    """What a packer tells about the line: its lots, its yearly volume and its costs."""

    lot_size: int | None = Field(None, ge=1)
    packs_a_year: int | None = Field(None, ge=1)
    cost_per_kg: Positive | None = None


class ProductConfig(Section):
    """One entry under `products`."""

    label_weight: AsTyped | None = None  # see `label`
    aliases: OneOrMore[Text] = []
    tare: OneOrMore[AsTyped] = []  # see `empties`
    scale_step: Size | None = None
    plausible: tuple[Size, Size] | None = None
    prior: OwnPrior = OwnPrior()
    note: Text = ""
    scale_error: SizeOrZero | None = None
    tolerance: Tolerance | None = None
    spec: tuple[Size | None, Size | None] | None = None
    packer: PackerConfig | None = None
    density: float | None = Field(None, ge=0.1, le=20)  # g/ml

    @field_validator("spec")
    @classmethod
    def _lower_first(cls, spec: Any) -> Any:
        if spec and None not in spec and spec[0] >= spec[1]:
            raise ValueError("write the lower limit first, like [97, 106] or [97, null]")
        return spec if spec and any(spec) else None

    @field_validator("label_weight")
    @classmethod
    def _above_zero(cls, value: float | str | None) -> float | str | None:
        if value is not None and amount_in(value).in_base <= 0:
            raise ValueError("a label must be above zero")
        return value

    @field_validator("tare")
    @classmethod
    def _not_negative(cls, values: list[float | str]) -> list[float | str]:
        if any(amount_in(value).number < 0 for value in values):
            raise ValueError("a tare cannot be below zero")
        return values

    @property
    def empties(self) -> list[Amount]:
        """The weights of the empty packs under `tare`."""
        return [amount_in(value) for value in self.tare]

    @property
    def label(self) -> Amount | None:
        """The label, with its unit if one was typed."""
        return amount_in(self.label_weight) if self.label_weight else None


class WideConfig(Section):
    """The headers of the columns that each hold a pack, a product or a lot."""

    packs: OneOrMore[Text] = []
    products: OneOrMore[Text] = []
    lots: OneOrMore[Text] = []


class PriorConfig(Section):
    """The priors' widths, in grams for a 28 g label. They scale in proportion to the label."""

    mean_sd: Positive = 10.0
    sd_max: Positive = 100.0


class SamplerConfig(Section):
    """How long the sampler runs, and when it counts as converged."""

    ess: int = Field(10_000, ge=100)
    ess_skewed: int = Field(4_000, ge=100)
    r_hat: float = Field(1.01, gt=1)
    max_steps: int = Field(2_000, ge=32, le=20_000)


class RatePrior(Section):
    """A rate's prior: Beta(alpha, beta), or a table from rate to weight."""

    alpha: Positive = 1.0
    beta: Positive = 1.0
    weights: dict[Annotated[float, Field(ge=0, le=1)], float] | None = None

    @field_validator("weights", mode="before")
    @classmethod
    def _spread_a_list(cls, weights: Any) -> Any:
        if isinstance(weights, list):
            return {i / max(len(weights) - 1, 1): weight for i, weight in enumerate(weights)}
        return weights

    @model_validator(mode="after")
    def _usable_table(self) -> Self:
        if self.weights is not None:
            if min(self.weights.values(), default=0) < 0:
                raise ValueError("a prior's weights cannot be negative")
            if len(self.weights) < 2 or not any(self.weights.values()):
                raise ValueError("give weights for two rates or more, not all of them zero")
            if (self.alpha, self.beta) != (1, 1):
                raise ValueError("give either weights, or alpha and beta")
        return self


class RateConfig(Section):
    """One entry under `rates`: a yes-or-no fact about a pack, read from a column."""

    column: Text
    equals: OneOrMore[Text] = ["yes"]
    unless: dict[Text, OneOrMore[Text]] = {}
    k: OneOrMore[Annotated[int, Field(ge=1, le=1000)]] = [1]
    prior: RatePrior = RatePrior()
    optional: bool = False


class Source(Section):
    """A file to download, with the checksum that it must have."""

    url: str = Field(pattern=r"^https?://")
    sha256: str = Field(pattern=r"^[0-9a-fA-F]{64}$")


class AnalysisConfig(Section):
    """The keys that bear on a product's analysis, besides those that its `Product` carries."""

    subset_sizes: OneOrMore[Annotated[int, Field(ge=1)]] = Field(
        [1, 3, 5, 10, 20, 30], max_length=30
    )
    credible_mass: float = Field(0.90, ge=0.5, le=0.999)
    seed: int = Field(1, ge=0)
    precision: Text | None = None  # None unless the user set it; see `precision_in_grams`
    find_changes: bool = True
    priors: PriorConfig = PriorConfig()
    sampler: SamplerConfig = SamplerConfig()

    @field_validator("precision")
    @classmethod
    def _grams_or_per_cent(cls, value: str | None) -> str | None:
        if value is None:
            return None
        unit = "%" if value.endswith("%") else "g"
        advice = "write grams, such as 0.1, or a share of the label, such as 0.25%"
        if not (amount := _amount(value, unit, advice)):
            raise ValueError(advice)
        return f"{amount}{unit}"

    def sizes_up_to(self, n: int) -> list[int]:
        """Return `subset_sizes`, continued by 50, 100, 200, 500, …, and ending with all n packs."""
        rounds = [m * 10**k for k in range(1, len(str(n))) for m in (5, 10, 20)]
        later = [size for size in rounds if size > max(self.subset_sizes, default=0)]
        return sorted({size for size in (*self.subset_sizes, *later) if size < n} | {n})

    def precision_in_grams(self, size: float) -> float:
        """Return the half-width wanted for a product of this size, or else the usual one."""
        precision = self.precision or USUAL_PRECISION
        amount = float(precision[:-1])
        return amount * size / 100 if precision.endswith("%") else amount


class Config(AnalysisConfig):
    """All of a project's settings."""

    title: Text = ""
    language: Literal["en", "ja"] = "en"
    figure_formats: OneOrMore[Literal["png", "svg", "pdf"]] = []
    compare_by: OneOrMore[Text] = []
    since: Day | None = None
    until: Day | None = None
    currency: Text = Field("", max_length=20)
    custom: dict[str, Any] = {}
    note: Text = ""
    default_product: Text = Field(UNNAMED, min_length=1)
    products: dict[Text, ProductConfig] = {}
    columns: dict[Role, OneOrMore[Text]] = {}
    unit: str = "g"
    wide: WideConfig = WideConfig()
    skip_rows: dict[Text, OneOrMore[Text]] = {}
    encoding: str = "utf-8"
    decimal_mark: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    scale_step: Size | None = None
    scale_error: SizeOrZero | None = None
    tolerance: Tolerance = "eu"
    packer: PackerConfig | None = None
    sheets: OneOrMore[Text] = []
    distinct_files: OneOrMore[Text] = []
    rates: dict[Text, RateConfig] = Field({}, max_length=20)
    sources: dict[Annotated[str, Field(pattern=r"^[^./\\][^/\\]*$")], Source] = {}

    @field_validator("packer", mode="before")
    @classmethod
    def _on_or_off(cls, value: Any) -> Any:
        switch = str(value).lower() if isinstance(value, str | bool) else ""
        return {} if switch in ("true", "yes") else None if switch in ("false", "no") else value

    @field_validator("until")
    @classmethod
    def _not_before_since(cls, until: str | None, info: Any) -> str | None:
        if until and until < (info.data.get("since") or ""):
            raise ValueError("this is before 'since'; swap the two days")
        return until

    @field_validator("unit")
    @classmethod
    def _known_unit(cls, name: str) -> str:
        if not (unit := unit_named(name)):
            raise ValueError(f"write one of {KNOWN}")
        return unit.symbol

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "a".encode(name)
        except LookupError:
            raise ValueError(f"'{name}' is no encoding; try utf-8, cp1252 or cp932") from None
        return name

    @field_validator("products")
    @classmethod
    def _one_product_a_name(cls, products: dict[str, ProductConfig]) -> dict[str, ProductConfig]:
        owners: dict[str, str] = {}
        for product, entry in products.items():
            for name in (product, *entry.aliases):
                if (owner := owners.setdefault(fold(name), product)) != product:
                    raise ValueError(f"'{name}' names both {owner} and {product}; keep one")
        return products

    @cached_property
    def product_names(self) -> dict[str, str]:
        """Each configured product's name, by its folded name and aliases."""
        return {fold(n): name for name, p in self.products.items() for n in (name, *p.aliases)}

    @property
    def has_default_product(self) -> bool:
        """Whether the user has said what the rows that name no product are."""
        return self.default_product != UNNAMED or UNNAMED in self.product_names

    def product_named(self, cell: str) -> str:
        """Return the configured name of the product in a cell, or else the cell folded."""
        key = fold(cell) or fold(self.default_product)
        return self.product_names.get(key, key)

    def entry_of(self, cell: str) -> ProductConfig:
        """Return the settings of the product in a cell, which are empty if it is not listed."""
        return self.products.get(self.product_named(cell)) or ProductConfig()

    def packer_of(self, entry: ProductConfig) -> PackerConfig | None:
        """Lay a product's own `packer` keys over the general ones."""
        if not (entry.packer and self.packer):
            return entry.packer or self.packer
        return self.packer.model_copy(update=entry.packer.model_dump(exclude_none=True))

    def for_analysis(self) -> AnalysisConfig:
        """Return only the keys that bear on a product's analysis."""
        return AnalysisConfig(**{key: getattr(self, key) for key in AnalysisConfig.model_fields})


def _amount(value: Any, unit: str, advice: str) -> float:
    try:
        amount = float(str(value).removesuffix(unit))
    except ValueError:
        raise ValueError(advice) from None
    if not 0 <= amount < float("inf"):
        raise ValueError(advice)
    return amount
