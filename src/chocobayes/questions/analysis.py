"""Everything that is worked out for one product."""

from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.config.keys import AnalysisConfig
from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.inference.sampler import Chains
from chocobayes.ingest.product import Product
from chocobayes.models.readings import Readings
from chocobayes.questions.groups.fit import Comparison, compare_amounts
from chocobayes.questions.labels.occasions import Occasions
from chocobayes.questions.level.fit import Answer, answer
from chocobayes.questions.level.queries import Queries, find_queries
from chocobayes.questions.lots.fit import JudgedLots, judge_lots
from chocobayes.questions.packer.fit import Packer, advise_packer
from chocobayes.questions.pieces.fit import Pieces, count_pieces
from chocobayes.questions.subsets.fit import Article, follow_article


@dataclass(frozen=True)
class Analysis:
    name: str
    family: str
    note: str
    label: float | None
    label_text: str
    unit: Unit
    mass: float
    n: int
    sample_mean: float
    sample_sd: float
    article: Article
    answer: Answer
    lots: JudgedLots
    packer: Packer | None
    queries: Queries
    occasions: Occasions | None  # to find changes of label by; None if they are not looked for
    groups: list[Comparison]  # of the weights and of the counts, by each column of `compare_by`
    pieces: Pieces | None  # None where no pack was counted
    piece_counts: tuple[Floats, Floats]  # piece counts, and how often each was seen

    @property
    def margins(self) -> tuple[Interval, Interval] | None:
        """The mean over the label, in grams and in per cent."""
        if not (label := self.label):
            return None
        return self.answer.mean.against(label), self.answer.mean.against(label, label / 100)


def analyse(product: Product, config: AnalysisConfig) -> tuple[Analysis, Chains, Chains]:
    """The analysis, the article's draws on all packs, and the ones behind the answers."""
    readings = Readings(product.weights, product.steps)
    article, posteriors = follow_article(product, config)
    result, chains = answer(product, posteriors, config)
    levels = result.history.level_of_pack
    pieces, groups_by_count = count_pieces(product, levels, config)
    groups = compare_amounts("weight", product, levels, config, result.tare_sd)
    values, counts = np.unique(product.pieces[~np.isnan(product.pieces)], return_counts=True)
    judgement = judge_lots(product, result, config)
    analysis = Analysis(
        name=product.name,
        family=product.family,
        note=product.note,
        label=product.label,
        label_text=product.label_text,
        unit=product.unit,
        mass=config.credible_mass,
        n=readings.n,
        sample_mean=readings.mean,
        sample_sd=readings.sd * (readings.n / (readings.n - 1)) ** 0.5
        if readings.n > 1
        else np.nan,
        article=article,
        answer=result,
        lots=judgement.lots,
        packer=advise_packer(product, judgement, result, config),
        queries=find_queries(product, [level.mean for level in result.history.levels]),
        occasions=Occasions.of(product) if config.find_changes else None,
        groups=groups + groups_by_count,
        pieces=pieces,
        piece_counts=(values, counts.astype(float)),
    )
    return analysis, posteriors[0].chains, chains
