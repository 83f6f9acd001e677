"""The names of the results, relative to the results folder, and where our own files are."""

from pathlib import Path

RESULTS = "results"
WORK = f"{RESULTS}/.work"
REPORT = "report.html"
PRIMER = "primer.html"

# The Snakefile is in the package once that is installed, or else at the top of the checkout.
PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE if (PACKAGE / "Snakefile").exists() else PACKAGE.parents[1]
SNAKEFILE = str(ROOT / "Snakefile")
OUR_CASES = ROOT / "primer.yaml"


def table(name: str) -> str:
    """Name a table's file."""
    return f"tables/{name}.csv"


def figure(name: str, slug: str | None = None, format: str = "png") -> str:
    """Name the file of one product's figure, or with no `slug` of one that spans products."""
    return f"products/{slug}/{name}.{format}" if slug else f"figures/{name}.{format}"


def draws(name: str, slug: str) -> str:
    """Name the file of a product's posterior draws."""
    return f"products/{slug}/{name}.nc"


def target_of(name: str) -> str:
    """Name the smallest target of a run that is sure to hold a result."""
    if name.endswith((".csv", ".nc")):
        return "tables"
    return "primer" if name == PRIMER else "figures" if name.startswith("products/") else "all"


def primer_cases(project: Path | None) -> Path:
    """Return the project's own primer.yaml if it has one, or else ours."""
    own = project / OUR_CASES.name if project else None
    return own if own and own.is_file() else OUR_CASES


def built_primer(language: str) -> Path:
    """Return the primer that comes ready-made with the code."""
    return ROOT / "docs" / (PRIMER if language == "en" else f"primer.{language}.html")
