"""Write the report, and the answers in brief."""

from chocobayes.present.report.page import Contents, brief, page
from chocobayes.project import files, layout
from chocobayes.project.plan import read_analyses, read_plan
from chocobayes.project.stamps import versions


def main() -> None:
    contents = Contents(
        overview=files.load(layout.OVERVIEW),
        analyses=read_analyses(),
        rates=files.load(layout.RATES),
        identification=files.load(layout.IDENTIFICATION) if read_plan().unknown else None,
        versions=versions(),
    )
    files.write(layout.REPORT, page(contents, lambda path: (layout.RESULTS / path).read_bytes()))
    files.write(layout.BRIEF, brief(contents).encode(errors="replace"))
