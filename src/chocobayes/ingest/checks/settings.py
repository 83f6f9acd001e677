"""Find the settings that match nothing in the data.

One that would leave a file misread is refused, and any other is listed as having had no effect.
"""

import difflib

import numpy as np

from chocobayes.arrays import positions_of_each
from chocobayes.config.file import Keys
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.listing import as_composed
from chocobayes.ingest.packs.naming import Kind
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.claims import ROLES
from chocobayes.text import fold

ALIKE = 0.75  # difflib's ratio, at which a name passes for a misspelt header


def refuse_misnamed(findings: Findings) -> None:
    """Refuse each wrong name that would keep bad rows, or lose or pool good packs."""
    config, files = findings.config, findings.readings
    unused = {column_key(header): header for file in files for header in file.unused}
    headers = dict.fromkeys([*(use.header for f in files for use in f.used), *unused.values()])
    known = {heading(n).key for n in (*headers, *(use.role for f in files for use in f.used))}
    named: list[tuple[Keys, str]] = [(("wide",), n) for _, names in config.wide for n in names]
    named += [(("skip_rows", name), name) for name in config.skip_rows if name not in ROLES]
    named += [(("columns", role), n) for role, names in config.columns.items() for n in names]
    for keys, name in (pair for pair in named if heading(pair[1]).key not in known):
        close = difflib.get_close_matches(column_key(name), unused, 1, ALIKE)
        if close or keys[0] != "columns" or "count" in keys:
            cure = f"Did you mean '{unused[close[0]]}'?" if close else "Correct or remove it."
            cause = f"no file has a column '{name}'; they have {', '.join(headers)}. {cure}"
            findings.refuse_setting(keys, cause)
        findings.notice_idle([f"{'.'.join(keys)}: {name}"])
    for name in config.sheets:
        if f"sheets.{fold(name)}" not in findings.effective:
            findings.refuse_setting(("sheets",), f"no workbook has a sheet '{name}'. Correct it.")


def notice_idle(packs: Packs, kinds: list[Kind], findings: Findings) -> None:
    """Note the other settings that had no effect on these packs."""
    config, used = findings.config, findings.effective
    given = [f"skip_rows.{name}" for name in config.skip_rows] + ["unit"] * (config.unit != "g")
    given += [f"distinct_files: {as_composed(name)}" for name in config.distinct_files]
    given += [key for key in ("currency", "packer") if getattr(config, key)]
    given += [f"products.{name}" for name in config.products]
    used |= {f"distinct_files: {file.file}" for file in findings.readings}
    for kind, rows in zip(kinds, positions_of_each(packs.product.codes), strict=True):
        entry, key, packer = kind.entry, f"products.{kind.key}", config.packer_of(kind.entry)
        effects = dict.fromkeys(["tolerance", "packer"], bool(kind.label)) | {
            "label_weight": entry.label and np.isclose(entry.label.in_base, kind.label or 0, 0.02),
            "tare": packs.tared[rows].any(),
            "density": kind.density,
            "spec": packer and kind.label,
        }
        given += [f"{key}.{name}" for name in effects if getattr(entry, name) not in (None, [])]
        used |= {key, *(f"{key}.{name}" for name, effect in effects.items() if effect)}
        has_money = (packer and packer.cost_per_kg) or not np.isnan(packs.price[rows]).all()
        used.update(["packer"] * bool(kind.label), ["currency"] * bool(has_money))
    findings.notice_idle(key for key in given if key not in used)
