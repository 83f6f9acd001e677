"""Write the report, and the answers in brief."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.pipeline.recipes import versions
from chocobayes.questions.study import Contents
from chocobayes.report.console import brief
from chocobayes.report.page import page


def main(input: Named, output: Named, params: Named) -> None:
    contents = Contents(
        overview=store.load(input.overview),
        analyses=[store.load(path) for path in input.analyses],
        rates=store.load(input.rates),
        identification=store.load(*input.identification) if input.identification else None,
        versions=versions(),
    )
    figures = {path.relative_to(output.page.parent).as_posix(): path for path in input.figures}
    files.write(output.page, page(contents, lambda name: figures[name].read_bytes()))
    files.write(output.brief, brief(contents).encode(errors="replace"))
