"""Where results go, relative to the project folder."""

from pathlib import Path

from chocobayes.questions import registry

RESULTS = Path("results")
REPORT = RESULTS / "report.html"
PRIMER = RESULTS / "primer.html"
PRODUCTS = RESULTS / "products"

# What the steps hand each other, and what they record.
WORK = RESULTS / ".work"
PLAN = WORK / "plan.json"
PACKS = WORK / "packs"
MEASUREMENTS = WORK / "measurements.npz"
OVERVIEW = WORK / "overview.npz"
ACROSS = WORK / "across.npz"
BRIEF = WORK / "brief.txt"
LOGS = WORK / "logs"
RECEIPTS = WORK / "receipts"
PROBLEMS = WORK / "problems.txt"
LOCK = WORK / "lock"

PACK_TABLES = ("measurements", "skipped")
ANSWER_TABLES = tuple(name for name in registry.TABLES if name != "identified")
DRAWS = tuple(registry.DRAWS)

# Our own files. The Snakefile is in the package once that is installed, or else in the checkout.
PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE if (PACKAGE / "Snakefile").exists() else PACKAGE.parents[1]
SNAKEFILE = str(ROOT / "Snakefile")


def table(name: str) -> Path:
    return RESULTS / f"tables/{name}.csv"


def figure(name: str, slug: str | None = None, format: str = "png") -> Path:
    """One product's figure, or with no `slug` one that spans products."""
    return (PRODUCTS / slug if slug else RESULTS / "figures") / f"{name}.{format}"


def draws(name: str, slug: str) -> Path:
    return PRODUCTS / slug / f"{name}.nc"


def packs(slug: str) -> Path:
    return PACKS / f"{slug}.npz"


def analysis(slug: str) -> Path:
    """Its name marks the folder as the pipeline's own, which a user's renamed copy is not."""
    return PRODUCTS / slug / f".{slug}.npz"
