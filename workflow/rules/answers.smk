rule analyse:
    input:
        ingested(layout.PLAN),
        product=ingested(layout.packs("{slug}")),
    output:
        analysis=layout.analysis("{slug}"),
        draws=[layout.draws(name, "{slug}") for name in layout.DRAWS],
    log:
        **logs("analyse/{slug}"),
    priority: 2
    params:
        config=RUN.config.for_analysis(),
        recipe=RUN.recipes.fit,
    run:
        call("analyse", input, output, params, log)


rule combine:
    input:
        plan=ingested(layout.PLAN),
        overview=ingested(layout.OVERVIEW),
        analyses=all_analyses,
    output:
        across=layout.ACROSS,
    log:
        **logs("combine"),
    params:
        recipe=RUN.recipes.fit,
    run:
        call("combine", input, output, params, log)
