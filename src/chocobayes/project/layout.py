"""Where results go, relative to the project folder."""

from pathlib import Path

RESULTS = Path("results")
REPORT = RESULTS / "report.html"
PRIMER = RESULTS / "primer.html"
TABLES = RESULTS / "tables"
COMPARISON_FIGURE = RESULTS / "figures/comparison.png"
RATES_FIGURE = RESULTS / "figures/rates.png"
IDENTIFIED_TABLE = TABLES / "identified.csv"
PRODUCTS = RESULTS / "products"

# What the steps hand each other.
WORK = RESULTS / ".work"
LOGS = WORK / "logs"
PARTIAL = WORK / "partial"
PACKS = WORK / "packs"
INPUTS_STAMP = WORK / "inputs.json"
CODE_STAMP = WORK / "code.json"
CASES_STAMP = WORK / "primer.yaml"
PLAN = WORK / "plan.json"
MEASUREMENTS = WORK / "measurements.pickle"
OVERVIEW = WORK / "overview.pickle"
RATES = WORK / "rates.pickle"
IDENTIFICATION = WORK / "identification.pickle"
BRIEF = WORK / "brief.txt"

PACK_FIGURES = ("fit", "timeline", "check")
LEARNING_FIGURES = ("posterior", "subsets", "convergence", "trace")


def workflow_root() -> Path:
    """The folder with the Snakefile: the package once installed, or else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package if (package / "Snakefile").exists() else package.parents[1]


def packs(slug: str) -> Path:
    return PACKS / f"{slug}.npz"


def analysis(slug: str) -> Path:
    """Its name marks the folder as the pipeline's own, which a user's renamed copy is not."""
    return PRODUCTS / slug / f".{slug}.pickle"


def draws(slug: str) -> list[Path]:
    return [PRODUCTS / slug / name for name in ("posterior.nc", "answer.nc")]


def figures(slug: str, names: tuple[str, ...] = PACK_FIGURES + LEARNING_FIGURES) -> list[Path]:
    return [PRODUCTS / slug / f"{name}.png" for name in names]
