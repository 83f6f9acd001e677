"""A project folder as it is now: what has to be built from it, and whether that is published.

Each job fills one folder, results/.work/RULE/NAME-DIGEST, and then writes a stamp beside it. The
digest covers all that shapes the folder. So a folder with a stamp is current, whatever the files'
dates say, and a change asks Snakemake for a folder that does not exist yet.
"""

import json
import re
import shutil
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from chocobayes.ingest.listing import CONFIG, RAW, UNKNOWN, checksum, list_inputs
from chocobayes.pipeline import layout, recipes
from chocobayes.pipeline.recipes import digest
from chocobayes.pipeline.stamps import STAMP, is_whole
from chocobayes.questions import figures

PLAN = ".plan.json"  # in the folder of `ingest`: each product's checksum and figures, by its slug
BRIEF = ".brief.txt"  # in the folder of `write_report`: the answers for the console
# What a run can be asked for. Each of the first three holds the one before it.
TARGETS = ("tables", "all", "figures", "primer")
_OUR_NAME = re.compile(rf"(.*-[0-9a-f]{{{recipes.DIGEST_LENGTH}}})(\.done|\.log|\.json)?")


class Drawing(NamedTuple):
    """Some figures of one product, which one job draws."""

    fit: str  # the folder of the product's analysis
    slug: str
    names: list[str]
    is_shown: bool  # in the report; the others are drawn only for the target `figures`


class Project:
    """The folders that today's data, config and code call for. Making one writes nothing.

    Folders are named as Snakemake's rules name them: with slashes, and relative to `folder`.
    """

    def __init__(self, folder: Path, overrides: Mapping[str, Any]) -> None:
        self.folder, self.results = folder, folder / layout.RESULTS
        inputs = list_inputs(overrides, folder)
        self.custom = inputs.config.custom
        # The user's own keys bear on nothing of ours.
        self.config = inputs.config.model_copy(update={"custom": {}})
        self.inputs = inputs.model_copy(update={"config": self.config})
        self.files = [CONFIG.as_posix()] + [
            f"{place.as_posix()}/{name}"
            for place, listing in ((RAW, inputs.raw), (UNKNOWN, inputs.unknown))
            for name, listed in listing.items()
            if listed
        ]
        self.cases = layout.primer_cases(folder)
        primer = checksum(self.cases), checksum(layout.built_primer(self.config.language))

        self._code, self._fitting_code = recipes.code_digests()
        self._digest = digest(self._code, self.inputs, primer)
        # Snakemake's graph shows a job's wildcards but never its files, so this one names them.
        listed = re.sub(r"[^\w.+]", "_", "+".join(inputs.raw), flags=re.ASCII)[:40].lstrip(".")
        self.data_name = f"{listed}-{self._digest}"
        self.data = _folder("ingest", self.data_name)
        self.packs, self.answers, self.across, self.report = (
            _folder(rule, f"project-{self._digest}")
            for rule in ("tabulate_packs", "combine", "draw_across", "write_report")
        )
        self.primer = _folder(
            "write_primer", f"{self.config.language}-{digest(self._code, primer)}"
        )

    @cached_property
    def fits(self) -> dict[str, str]:
        """Each product's slug, by the folder of its analysis. `ingest` must have run."""
        recipe = digest(self._fitting_code, self.config.for_analysis())
        return {
            _folder("analyse", f"{slug}-{digest(recipe, packs)}"): slug
            for slug, (packs, _) in self._plan.items()
        }

    @cached_property
    def drawings(self) -> dict[str, Drawing]:
        """The products' figures, by the folder that they are drawn in. `ingest` must have run."""
        drawings, style = {}, (self._code, self.config.language, figures.formats(self.config))
        for fit, slug in self.fits.items():
            names = self._plan[slug][1]
            shown = [name for name in names if figures.is_shown(name, len(self.fits))]
            # Those that the report waits for are split in two, so that one product fills two cores.
            for part in (shown[::2], shown[1::2], [name for name in names if name not in shown]):
                if part:
                    folder = _folder("draw", f"{slug}-{digest(style, fit, part)}")
                    drawings[folder] = Drawing(fit, slug, part, part[0] in shown)
        return drawings

    def whole_folders(self, target: str) -> list[str]:
        """Name the folders of a target that are known before the data are read."""
        if target == "primer":
            return [self.primer]
        pages = [] if target == "tables" else [self.across, self.report, self.primer]
        return [self.packs, self.answers, *pages]

    def figure_folders(self, target: str) -> list[str]:
        """Name the folders of the products' figures that a target holds."""
        return [
            folder
            for folder, drawing in self.drawings.items()
            if target == "figures" or (target == "all" and drawing.is_shown)
        ]

    def folders(self, target: str) -> list[str]:
        """Name every folder whose files a target publishes."""
        products = [] if target == "primer" else [*self.fits, *self.figure_folders(target)]
        return [*self.whole_folders(target), *products]

    def is_built(self, folder: str) -> bool:
        """Say whether a job has finished this folder, and it is still whole."""
        return is_whole(self.folder / folder)

    def broken_stamps(self) -> list[str]:
        """Name the stamps of the folders that have since lost files."""
        stamps = (self.folder / layout.WORK).glob(f"*/*{STAMP}")
        names = (_folder(path.parent.name, path.stem) for path in stamps)
        return [name + STAMP for name in names if not self.is_built(name)]

    def files_in(self, folders: Iterable[str]) -> dict[str, Path]:
        """Find the results in these folders, by their names under results/.

        Hidden files are what the jobs hand each other, and are left out.
        """
        return {
            path.relative_to(self.folder / folder).as_posix(): path
            for folder in folders
            for path in (self.folder / folder).rglob("[!.]*.*")
        }

    def receipt(self, target: str) -> str:
        """Name the file that holds the checksums of a target's results, once they are published."""
        return _folder("publish", f"{target}-{self._digest}.json")

    def is_current(self, target: str) -> bool:
        """Say whether results/ holds this target as today's data, config and code would make it."""
        path = self.folder / self.receipt(target)
        try:
            published = dict(json.loads(path.read_bytes()))
            # Snakemake would fail any job that waits on a receipt from the future.
            return path.stat().st_mtime <= time.time() + 1 and all(
                checksum(self.results / name) == made for name, made in published.items()
            )
        except (OSError, ValueError, TypeError):
            return False

    def prune(self) -> None:
        """Remove the jobs' folders, logs and receipts that are of no more use."""
        receipts = [self.receipt(target).removesuffix(".json") for target in TARGETS]
        wanted = {self.folder / name for name in (self.data, *self.folders("figures"), *receipts)}
        # In reverse, a stamp goes before its folder.
        for path in sorted((self.folder / layout.WORK).glob("*/*"), reverse=True):
            if (ours := _OUR_NAME.fullmatch(path.name)) and path.with_name(ours[1]) not in wanted:
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()

    @cached_property
    def _plan(self) -> dict[str, tuple[str, list[str]]]:
        return json.loads((self.folder / self.data / PLAN).read_bytes())


def _folder(rule: str, name: str) -> str:
    return f"{layout.WORK}/{rule}/{name}"
