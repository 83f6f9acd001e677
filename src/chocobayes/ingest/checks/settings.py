"""Find the settings that match nothing in the data.

One that would leave a file misread is refused, and any other is listed as having had no effect.
"""

import difflib
from collections.abc import Iterator

import numpy as np

from chocobayes.arrays import Coded, positions_of_each
from chocobayes.config.file import Keys
from chocobayes.config.keys import Config
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.findings import FileReading, Findings
from chocobayes.ingest.listing import as_composed
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.packs.naming import Kind
from chocobayes.ingest.packs.packs import Packs
from chocobayes.text import N_, fold

ALIKE = 0.75  # difflib's ratio, at which a name passes for a misspelt header


def misnamed(config: Config, findings: Findings) -> Iterator[tuple[Keys, str]]:
    """Yield each wrong name that would keep bad rows or lose good packs, with the cause."""
    files = findings.readings
    headers = dict.fromkeys(h for f in files for h in (*(u.header for u in f.used), *f.unused))
    unused = {column_key(header): header for file in files for header in file.unused}
    named: list[tuple[Keys, str]] = [(("skip_rows", name), name) for name in config.skip_rows]
    named += [(("wide",), name) for _, names in config.wide for name in names]
    named += [(("columns", role), n) for role, names in config.columns.items() for n in names]
    for keys, name in named:
        close = difflib.get_close_matches(column_key(name), unused, 1, ALIKE)
        if not _is_a_column(name, files) and (close or keys[0] != "columns" or "count" in keys):
            cure = f"Did you mean '{unused[close[0]]}'?" if close else "Correct or remove it."
            yield keys, f"no file has a column '{name}'; they have {', '.join(headers)}. {cure}"
    for name in config.sheets:
        if f"sheets.{fold(name)}" not in findings.effective:
            yield ("sheets",), f"no workbook has a sheet '{name}'. Correct or remove it."


def notice_idle(
    config: Config,
    packs: Packs,
    kinds: list[Kind],
    groups: dict[str, Coded],
    rates: dict[str, CountedPacks],
    findings: Findings,
) -> None:
    """Note the settings that had no effect on these packs, such as `products.milk.tare`."""
    files, effective = findings.readings, findings.effective
    has_prices = not np.isnan(packs.price).all()
    is_used = {f"skip_rows.{n}": f"skip_rows.{n}" in effective for n in config.skip_rows}
    is_used["unit"] = config.unit == "g" or "unit" in effective
    for role, names in config.columns.items():
        is_used |= {f"columns.{role}: {name}": _is_a_column(name, files) for name in names}
    for name in config.distinct_files:
        is_used[f"distinct_files: {name}"] = any(file.file == as_composed(name) for file in files)
    is_used |= {f"products.{name}": False for name in config.products}
    for kind, rows in zip(kinds, positions_of_each(packs.product.codes), strict=True):
        entry, key = kind.entry, f"products.{kind.key}"
        packer = config.packer_of(entry)
        has_prices |= bool(packer and packer.cost_per_kg)
        effects = {
            "label_weight": entry.label and np.isclose(entry.label.in_base, kind.label or 0, 0.02),
            "tare": packs.tared[rows].any(),
            "density": kind.density,
            "tolerance": kind.label,
            "spec": packer and kind.label,
            "packer": kind.label,
        }
        is_used[key] = True
        for name, effect in effects.items():
            if getattr(entry, name) not in (None, []):
                is_used[f"{key}.{name}"] = bool(effect or is_used.get(f"{key}.{name}"))
    is_used["currency"] = not config.currency or has_prices
    is_used["packer"] = not config.packer or any(kind.label for kind in kinds)
    is_used |= {f"compare_by: {name}": len(values.names) > 1 for name, values in groups.items()}
    is_used |= {f"rates.{r}.unless.{c}": n > 0 for r in rates for c, n in rates[r].unless.items()}
    if idle := [key for key, used in is_used.items() if not used]:
        findings.notice(N_("These settings had no effect: {names}."), idle)


def _is_a_column(name: str, files: list[FileReading]) -> bool:
    key = heading(name).key
    names = (n for f in files for n in (*f.unused, *(text for use in f.used for text in use[:2])))
    return any(heading(header).key == key for header in names)
