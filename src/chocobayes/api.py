"""Analyse packs from Python, with the pipeline's checks and results but without Snakemake."""

import sys
from collections.abc import Mapping
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pandas as pd
from threadpoolctl import threadpool_limits

from chocobayes.config.file import load
from chocobayes.config.keys import Config
from chocobayes.errors import InputError, Problem
from chocobayes.ingest.listing import CONFIG
from chocobayes.ingest.loading import load_data
from chocobayes.ingest.measurements import Measurements
from chocobayes.ingest.overview import Overview
from chocobayes.pipeline import contents, layout
from chocobayes.pipeline.console import say
from chocobayes.pipeline.publish import publish
from chocobayes.pipeline.recipes import versions
from chocobayes.present.language import speaking
from chocobayes.questions import analysis
from chocobayes.questions import figures as catalogue
from chocobayes.questions.study import combine
from chocobayes.report import console, page
from chocobayes.text import fold, slug

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Place = str | PathLike[str]


def analyse(
    data: pd.DataFrame | Place, config: Mapping[str, Any] | Place | None = None
) -> "Results":
    """Check and analyse packs as the pipeline does. Nothing is written until `Results.save`.

    `data` is a DataFrame with a row for each pack, a file, a folder of files or a project folder.
    `config` is the path of a config file, or a mapping with its keys. A folder's own config.yaml
    is used unless another path is given, and a mapping is merged into it.

    Raises `InputError`, a ValueError, with every problem found in the data or the config.
    """
    if not isinstance(data, pd.DataFrame | str | PathLike):
        raise TypeError(
            "data must be a DataFrame or a path. For a list of weights, pass "
            "pandas.DataFrame({'net_weight': weights})."
        )
    path = _config_path(data, config)
    settings = load(Config, path, config if isinstance(config, Mapping) else None, "config")
    with threadpool_limits(1):  # as in the pipeline, so that sums do not depend on the core count
        return Results(*load_data(data, settings, path), _path_of(data))


class Results:
    """The tables, figures and report of one analysis. Figures are drawn when first asked for."""

    def __init__(
        self, measurements: Measurements, overview: Overview, source: Path | None = None
    ) -> None:
        self._source = source  # the file or folder that was read
        self._measurements, self._config = measurements, overview.config
        self._products = {product.name: product for product in measurements.products}
        settings = self._config.for_analysis()
        analyses = [analysis.analyse(product, settings) for product in measurements.products]
        self._study = combine(overview, analyses)
        self._pngs: dict[str, bytes] = {}

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table by its name, with the rows and columns of results/tables/NAME.csv."""
        return {name: _typed(table) for name, table in self._tables().items()}

    @cached_property
    def figures(self) -> list[tuple[str, str | None]]:
        """The arguments that `figure` takes: each name, with its product or None."""
        across = [(name, None) for name in catalogue.figures_across(self._study.overview)]
        return [*across, *((name, a.name) for a in self._study.analyses for name in a.figures)]

    def figure(self, name: str, product: str | None = None) -> "Figure":
        """Draw a new Figure. `product` may be left out where there is only one."""
        product = None if name in catalogue.ACROSS_PRODUCTS else self._product_named(product)
        if (name, product) not in self.figures:
            names = ", ".join(known for known, owner in self.figures if owner in (product, None))
            raise ValueError(f"There is no figure {name!r} here. Choose from: {names}.")
        figure = self._draw(name, product)
        # A notebook shows a figure that pyplot does not manage only if it has this.
        vars(figure)["_repr_png_"] = partial(catalogue.encode, figure)
        return figure

    @cached_property
    def report(self) -> str:
        """The whole report as one HTML page, as `save` writes it."""
        return self.page(standalone=False)

    def page(self, *, standalone: bool = True) -> str:
        """Return the report's HTML. A `standalone` page links to no file beside it."""
        named = {layout.figure(n, owner and slug(owner)): (n, owner) for n, owner in self.figures}

        def png(name: str) -> bytes:
            return self._pngs.get(name) or catalogue.encode(self._draw(*named[name]))

        return page.page(self._study, png, versions(), standalone=standalone).decode()

    def save(self, folder: Place = "results", *, all_figures: bool = False) -> None:
        """Write the tables, figures, draws, report and primer, laid out as the pipeline's results/.

        Over 20 products, only the figures that the report shows are drawn, unless `all_figures`.
        Files of an earlier analysis are replaced or removed if they are unchanged. Anything else
        that is in the way is moved to set-aside/, and a line on stderr says so. Raises `InputError`
        if a result would take the place of a file that was analysed.
        """
        source = self._source
        inputs = [source, *source.glob("*.csv"), *source.glob("data/*/*")] if source else []
        with TemporaryDirectory() as scratch:
            contents.write(built := Path(scratch), self._files(all_figures))
            files = {path.relative_to(built).as_posix(): path for path in built.rglob("*.*")}
            if note := publish(Path(folder).expanduser(), files, inputs):
                say([note], sys.stderr)

    def __repr__(self) -> str:
        return console.brief(self._study).rstrip()

    def _repr_html_(self) -> str:
        return page.fragment(self._study)

    def _tables(self) -> dict[str, pd.DataFrame]:
        read = contents.pack_tables(self._measurements.packs, self._measurements.skipped)
        return contents.answer_tables(self._study) | read

    def _files(self, all_figures: bool) -> contents.Files:
        yield from contents.table_files(self._tables())
        for fitted in self._study.analyses:
            yield from contents.draws_files(fitted)
        for name, owner in self.figures:
            if all_figures or catalogue.is_shown(name, len(self._products)):
                folder, subjects = owner and slug(owner), self._subjects(owner)
                for file, content in contents.figure_files([name], folder, self._config, *subjects):
                    if file.endswith(".png") and isinstance(content, bytes):
                        self._pngs[file] = content
                    yield file, content
        yield layout.REPORT, self.report.encode()
        yield from contents.primer_files(layout.primer_cases(self._source), self._config.language)

    def _subjects(self, product: str | None) -> tuple[Any, ...]:
        return (self._study.named[product], self._products[product]) if product else (self._study,)

    def _draw(self, name: str, product: str | None) -> "Figure":
        with speaking(self._config.language):
            return catalogue.draw(name, *self._subjects(product))

    def _product_named(self, name: str | None) -> str:
        known = {fold(product): product for product in self._products}
        if name is None and len(known) == 1:
            return next(iter(self._products))
        key = fold(self._config.product_names.get(fold(str(name)), str(name)))
        if name is None or key not in known:
            raise ValueError(f"Name a product, one of: {', '.join(map(repr, self._products))}.")
        return known[key]


def _config_path(data: object, config: object) -> Path | None:
    if isinstance(config, str | PathLike):
        if not (path := Path(config).expanduser()).is_file():
            raise InputError(Problem(path.as_posix(), None, "there is no such config file."))
        return path
    if not isinstance(config, Mapping | None):
        raise TypeError("config must be a mapping, or the path of a config file.")
    own = Path(data).expanduser() / CONFIG if isinstance(data, str | PathLike) else None
    return own if own and own.is_file() else None


def _path_of(data: object) -> Path | None:
    return Path(data).expanduser().absolute() if isinstance(data, str | PathLike) else None


def _typed(table: pd.DataFrame) -> pd.DataFrame:
    """Give the columns their types, to calculate with. Tables are built from plain objects."""
    typed = table.copy()
    for name, column in table.items():
        if column.dtype == object or column.dtype == "category":
            is_blank = len(column) and column.isna().all()
            typed[name] = pd.Series(column.tolist(), column.index, float if is_blank else None)
    return typed.reset_index(drop=True)
