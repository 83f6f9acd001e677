"""The rows of identified.csv."""

import numpy as np
import pandas as pd

from chocobayes.present.tables import uncertain
from chocobayes.questions.study import Study


def identified(study: Study) -> pd.DataFrame | None:
    """Return a row for each unknown pack and product, with a pack's likeliest product first."""
    if not study.identify:
        return None
    columns = "file line product prior probability net_weight like_none"
    packs, result = study.overview.unknown, study.identify
    posterior = result.update.posterior
    order = np.argsort(-posterior, axis=1, kind="stable")
    table = packs.take(np.arange(len(packs)).repeat(len(result.products))).assign(
        product=np.array(result.products, dtype=object)[order.ravel()],
        prior=result.update.prior[order.ravel()],
        probability=uncertain(np.take_along_axis(posterior, order, 1).ravel()).round(12),
        like_none=result.like_none.repeat(len(result.products)),
    )
    return table[columns.split() + ["sheet"] * ("sheet" in table)]
