"""Draw the figures that the outputs name, each in every format."""

from itertools import groupby
from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present.figures import catalogue, encoding
from chocobayes.present.language import speaking


def main(input: Named, output: Named, params: Named) -> None:
    sources = {
        name: [store.load(path) for path in paths] if isinstance(paths, list) else store.load(paths)
        for name, paths in vars(input).items()
        if name != "plan"
    }
    with speaking(params.config.language):
        for name, paths in groupby(output.figures, lambda path: path.stem):
            figure = catalogue.draw(name, config=params.config, **sources)
            for path in paths:
                files.write(path, encoding.encode(figure, path.suffix.removeprefix(".")))
