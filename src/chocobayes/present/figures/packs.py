"""The packs themselves, beside what the models make of them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from scipy.special import ndtri

from chocobayes.answers.analysis import Analysis
from chocobayes.arrays import Floats
from chocobayes.inference.interval import tails
from chocobayes.models.normal import Normal
from chocobayes.packs.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import canvas as c

MOST_DOTS = 2000
MODEL_LINES = {"normal": (c.BLUE, "-"), "skewed": (c.GREEN, "-.")}


def fit(analysis: Analysis, product: Product) -> Figure:
    answer, since, n = analysis.answer, analysis.history.since, analysis.n
    edges = _bin_edges(product.weights, float(np.median(product.steps)))
    counts, width = np.histogram(product.weights, edges)[0], edges[1] - edges[0]
    note = f"{wording.count(n)} weighed. The curves show where each model expects packs."
    if beyond := n - int(counts.sum()):
        note += f" {wording.count(beyond)} off the axis."
    if since:
        note += (
            f"\nThe weight changed at pack {since + 1:,}, so the normal fits to all packs mislead."
        )
    canvas = c.Canvas(c.titled(analysis.name, analysis.label, "the packs"), note, 4.1)
    [axes] = canvas.panels(bottom=1.2)
    axes.stairs(counts, edges, fill=True, color=c.PALE, label="Packs weighed")
    margin = np.ptp(edges) * (0.1 if n > 10 else 0.5)
    x = np.linspace(edges[0] - margin, edges[-1] + margin, 160)
    if analysis.label:
        axes.axvline(analysis.label, label="Label weight", **c.LABEL_LINE)
        x = np.sort(np.r_[x, np.linspace(analysis.label, x[80], 20)])
    mle = {
        k: np.array(v.estimate)
        for k, v in analysis.article.normal_fits[-1].estimates["mle"].items()
    }
    if mle["sd"]:
        curve = np.exp(Normal.log_density(x, mle)) * n * width
        axes.plot(
            x, curve, ":", color=c.RED, linewidth=2, zorder=3, label="Normal, maximum likelihood"
        )
    curves = [
        (analysis.article.predictive, n, MODEL_LINES["normal"], "Normal, Bayesian predictive")
    ]
    if since or answer.choice.model != "normal":
        legend = f"{answer.choice.model.title()}, Bayesian predictive"
        legend += f" since pack {since + 1:,}" if since else " (the answer)"
        curves.append((answer.predictive, answer.packs, MODEL_LINES["skewed"], legend))
    blur = answer.step if answer.scale_hides_spread else 0  # or draws with a tiny sd make spikes
    for predictive, packs, (colour, style), legend in curves:
        curve = np.exp(predictive.thinned(500).log_density(x, blur)) * packs * width
        axes.plot(x, curve, style, color=colour, label=legend)
    axes.set(xlabel="Net weight (g)", ylabel=f"Packs per {width:.3g} g")
    axes.set_ylim(0, min(axes.get_ylim()[1], 3 * counts.max()))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return canvas.finish(columns=2)


def check(analysis: Analysis, product: Product) -> Figure:
    answer, result = analysis.answer, analysis.answer.check
    note = (
        f"The share of packs under each weight, among the {wording.count(answer.packs)} that the "
        "answer uses.\nWhere a model fits, the dots follow its line."
    )
    canvas = c.Canvas(c.titled(analysis.name, analysis.label, "does the model fit?"), note, 4.3)
    [axes] = canvas.panels(bottom=1.1, left=0.95)
    least = 0.5 / max(result.n, 10)

    def height(shares: Floats) -> Floats:
        return ndtri(np.clip(shares, least / 100, 1 - least / 100))

    for model, shares in result.predicted.items():
        colour, style = MODEL_LINES[model]
        legend = f"{model.title()} model" + " (the answer)" * (model == answer.choice.model)
        axes.plot(result.weights, height(shares), style, color=colour, label=legend)
    lower, upper = result.band(answer.choice.model, tails(analysis.mass))
    legend = f"{wording.mass(analysis.mass)} range of the dots if the answer is right"
    axes.fill_between(result.weights, height(lower), height(upper), color=c.PALE, label=legend)
    seen = np.minimum(result.observed, 1 - least)[1:]
    axes.plot(
        result.weights[1:], height(seen), "o", color=c.INK, markersize=3, label="Packs weighed"
    )
    if analysis.label and result.weights[0] < analysis.label < result.weights[-1]:
        axes.axvline(analysis.label, label="Label weight", **c.LABEL_LINE)
    ticks = np.array([1e-5, 1e-3, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 1 - 1e-5])
    ticks = ticks[np.minimum(ticks, 1 - ticks) >= least / 2]
    axes.set_yticks(height(ticks), [wording.mass(tick) for tick in ticks])
    axes.set(ylim=height(np.array([least / 2, 1 - least / 2])), xlabel="Net weight (g)")
    axes.set_ylabel("Share of packs lighter")
    return canvas.finish(columns=2)


def timeline(analysis: Analysis, product: Product) -> Figure:
    history, weights, n = analysis.history, product.weights, analysis.n
    changes = len(history.levels) - 1
    note = f"{wording.count(changes, 'lasting change') if changes else 'No lasting change'} found."
    if history.untested:
        note = f"Changes were not looked for: {history.untested}."
    canvas = c.Canvas(c.titled(analysis.name, analysis.label, "weight over time"), note)
    [axes] = canvas.panels(bottom=1.25, right=0.5)
    if n <= MOST_DOTS:
        size = 4 if n < 200 else 2.5
        axes.plot(np.arange(n) + 1, weights, "o", color=c.GREY, markersize=size, label="Packs")
    else:
        _draw_bands(axes, weights, analysis.mass)
    starts, stops, means, _ = np.array(history.levels).T
    axes.hlines(means, starts + 0.5, stops + 0.5, c.BLUE, linewidth=2, zorder=3, label="Average")
    for level in history.levels[1:]:
        axes.axvline(level.start + 0.5, color=c.RED, linewidth=1, label="Change")
    for batch in history.batches:
        span = batch.start + 0.5, batch.stop + 0.5
        axes.axvspan(*span, color="#F7DFAA", zorder=0, label="Light or heavy batch")
    if analysis.label:
        axes.plot([0.5, n + 0.5], [analysis.label] * 2, label="Label weight", **c.LABEL_LINE)

    def tick(pack: float, _: int) -> str:
        day = wording.day(product.dates[int(pack) - 1]) if 1 <= pack <= n else ""
        return f"{pack:,.0f}\n{day}" if 1 <= pack <= n else ""

    marks = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(0, n)
    axes.set_xticks([1, *(mark for mark in marks if 1 < mark <= n)])
    axes.xaxis.set_major_formatter(FuncFormatter(tick))
    axes.set(xlabel="Pack, in order of weighing", ylabel="Net weight (g)")
    axes.xaxis.set_label_coords(0.5, -0.24)
    return canvas.finish(columns=3)


def _draw_bands(axes: Axes, weights: Floats, mass: float) -> None:
    blocks = np.array_split(weights, 300)
    at = np.cumsum([len(block) for block in blocks]) - len(blocks[0]) / 2
    ends = np.array([np.quantile(block, [0, *tails(mass), 1]) for block in blocks]).T
    axes.fill_between(at, ends[0], ends[3], color=c.PALE, linewidth=0, label="Lightest to heaviest")
    legend = f"Middle {wording.mass(mass)} of packs"
    axes.fill_between(at, ends[1], ends[2], color=c.PALE_BLUE, linewidth=0, label=legend)


def _bin_edges(weights: Floats, step: float) -> Floats:
    """Bins hold a whole number of scale steps, so that rounding makes no false comb."""
    lowest, highest = np.quantile(weights, [1e-4, 1 - 1e-4], method="nearest")
    wanted = (highest - lowest) / np.clip(2.5 * len(weights) ** 0.5, 5, 80) or weights[0] / 100
    multiples = np.outer(10.0 ** np.arange(15), [1, 2, 5]).ravel()
    width = step * multiples[np.searchsorted(multiples * step, wanted * 0.8)]
    first = lowest - step * (round(lowest / step) % round(width / step) + 0.5)
    return first + width * np.arange((highest - first) // width + 2)
