rule analyse:
    input:
        ingested(layout.PLAN),
        product=ingested(layout.packs("{slug}")),
    output:
        analysis=layout.analysis("{slug}"),
        posterior=layout.draws("posterior", "{slug}"),
        answer=layout.draws("answer", "{slug}"),
    log:
        **logs("analyse/{slug}"),
    priority: 2
    params:
        config=RUN.config.for_analysis(),
        recipe=RUN.recipes.fit,
    run:
        call("analyse", input, output, params, log)


rule estimate_rates:
    input:
        overview=ingested(layout.OVERVIEW),
    output:
        rates=layout.RATES,
    log:
        **logs("estimate_rates"),
    params:
        recipe=RUN.recipes.fit,
    run:
        call("estimate_rates", input, output, params, log)


rule identify:
    input:
        plan=ingested(layout.PLAN),
        overview=ingested(layout.OVERVIEW),
        analyses=all_analyses,
    output:
        identification=layout.IDENTIFICATION,
    log:
        **logs("identify"),
    params:
        recipe=RUN.recipes.fit,
    run:
        call("identify", input, output, params, log)
