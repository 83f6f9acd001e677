"""Which results the data call for."""

import json
from pathlib import Path
from typing import NamedTuple, Self


class Plan(NamedTuple):
    products: dict[str, list[str]]  # each product's figures, by its slug
    figures: list[str]  # those that span products
    unknown: bool  # whether there are packs to identify

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def encode(self) -> bytes:
        return json.dumps(self._asdict()).encode()
