rule draw_packs:
    input:
        layout.analysis("{slug}"),
        product_packs,
    output:
        figure_outputs(layout.PACK_FIGURES),
    log:
        layout.LOGS / "draw_packs/{slug}.log",
    run:
        call(rule, log, slug=wildcards.slug)


rule draw_learning:
    input:
        layout.analysis("{slug}"),
    output:
        figure_outputs(layout.LEARNING_FIGURES),
    log:
        layout.LOGS / "draw_learning/{slug}.log",
    run:
        call(rule, log, slug=wildcards.slug)


rule draw_comparison:
    input:
        all_analyses,
    output:
        captioned(layout.COMPARISON_FIGURE, "Across products"),
    log:
        layout.LOGS / "draw_comparison.log",
    run:
        call(rule, log)


rule draw_rates:
    input:
        layout.RATES,
        layout.OVERVIEW,
    output:
        captioned(layout.RATES_FIGURE, "Across products"),
    log:
        layout.LOGS / "draw_rates.log",
    run:
        call(rule, log)
