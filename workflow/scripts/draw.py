"""Draw the figures that the outputs name, each in every format."""

from itertools import groupby
from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present.figures import encoding
from chocobayes.present.language import speaking
from chocobayes.questions import figures


def main(input: Named, output: Named, params: Named) -> None:
    if hasattr(input, "across"):
        sources = {"study": store.load_study(input)}
    else:
        sources = {name: store.load(path) for name, path in vars(input).items()}
    with speaking(params.config.language):
        for name, paths in groupby(output.figures, lambda path: path.stem):
            figure = figures.draw(name, config=params.config, **sources)
            for path in paths:
                files.write(path, encoding.encode(figure, path.suffix.removeprefix(".")))
