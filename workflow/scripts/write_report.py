"""Write the report, and the answers in brief."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.pipeline.recipes import versions
from chocobayes.report.console import brief
from chocobayes.report.page import page


def main(input: Named, output: Named, params: Named) -> None:
    study = store.load_study(input)
    figures = {path.relative_to(output.page.parent).as_posix(): path for path in input.figures}
    files.write(output.page, page(study, lambda name: figures[name].read_bytes(), versions()))
    files.write(output.brief, brief(study).encode(errors="replace"))
