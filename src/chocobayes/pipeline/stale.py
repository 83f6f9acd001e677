"""Find the results that are not known to be current, and remove them.

Snakemake then sees what is missing, and makes it. Only the pipeline's own names are ever removed:
never a user's file beside them, nor a path that a receipt happens to give.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chocobayes.pipeline import files, layout, receipts
from chocobayes.questions.figures import ACROSS_PRODUCTS, OF_A_PRODUCT

FORMATS = ("png", "svg", "pdf")
# Version 0.1.0 left these. They are never opened: a pickle can run code.
PICKLES = (".work/*.pickle", "products/*/.*.pickle")
LEFTOVERS = (*PICKLES, ".work/code.json", ".work/inputs.json", ".work/primer.yaml")


class Survey(NamedTuple):
    current: set[Path]  # within the project folder
    stale: list[Path]  # with the project folder in front


def survey(folder: Path, recipes: Collection[str], formats: Collection[str]) -> Survey:
    """`formats` are those that figures are now wanted in."""
    found = receipts.read_all(folder)
    current = receipts.current(folder, found.values(), recipes)
    made = {name for receipt in found.values() for name in receipt.outputs}

    def is_stale(path: Path) -> bool:
        name = path.as_posix()
        # A user may have saved a figure as SVG themselves.
        theirs = path.suffix[1:] in set(FORMATS) - set(formats) and name not in made
        return name not in current and not theirs and (folder / path).is_file()

    stale = [folder / path for path in _our_names(_slugs(folder, made)) if is_stale(path)]
    stale += [path for pattern in LEFTOVERS for path in (folder / layout.RESULTS).glob(pattern)]
    return Survey(set(map(Path, current)), stale)


def sweep(folder: Path, recipes: Collection[str], formats: Collection[str]) -> None:
    stale = survey(folder, recipes, formats).stale
    for path in stale:
        files.partial(path).unlink(missing_ok=True)
        path.unlink()
    for parent in {path.parent for path in stale if path.parent.parent.name == "products"}:
        if not (folder / layout.packs(parent.name)).exists():
            _remove_product_folder(parent)
    for path, receipt in receipts.read_all(folder).items():
        if receipt.outputs and not any((folder / name).exists() for name in receipt.outputs):
            path.unlink(missing_ok=True)


def _slugs(folder: Path, made: Iterable[str]) -> set[str]:
    """Of the product folders that are ours: wanted now, or holding or once given our files."""
    given = {Path(name).parent.name for name in made if Path(name).is_relative_to(layout.PRODUCTS)}
    return {
        slug
        for slug in (path.name for path in (folder / layout.PRODUCTS).glob("*"))
        if slug in given
        or (folder / layout.packs(slug)).exists()
        or (folder / layout.analysis(slug)).exists()
        or (folder / layout.analysis(slug).with_suffix(".pickle")).exists()
    }


def _our_names(slugs: Iterable[str]) -> Iterator[Path]:
    """The primer is not among them: it does not depend on the data, and may be in the making."""
    yield from (layout.REPORT, layout.BRIEF, layout.ACROSS)
    yield from map(layout.table, (*layout.PACK_TABLES, *layout.ANSWER_TABLES, "identified"))
    yield from (layout.figure(name, None, kind) for name in ACROSS_PRODUCTS for kind in FORMATS)
    for slug in slugs:
        yield from (layout.figure(name, slug, kind) for name in OF_A_PRODUCT for kind in FORMATS)
        yield from (layout.draws(name, slug) for name in layout.DRAWS)
        yield layout.analysis(slug)  # last, since it shows whose the folder is


def _remove_product_folder(path: Path) -> None:
    for draft in path.glob(files.partial(Path("*")).name):
        draft.unlink()
    with suppress(OSError):  # it holds something of the user's
        path.rmdir()
