rule analyse:
    input:
        product_packs,
        layout.CODE_STAMP,
    output:
        layout.analysis("{slug}"),
        layout.draws("{slug}"),
    log:
        layout.LOGS / "analyse/{slug}.log",
    priority: 1
    run:
        call(rule, log, slug=wildcards.slug)


rule tabulate_answers:
    input:
        all_analyses,
    output:
        table_outputs("summary", "estimates", "changes", "checks"),
    log:
        layout.LOGS / "tabulate_answers.log",
    run:
        call(rule, log)


rule estimate_rates:
    input:
        layout.OVERVIEW,
    output:
        layout.RATES,
        table=captioned(layout.TABLES / "rates.csv"),
    log:
        layout.LOGS / "estimate_rates.log",
    run:
        call(rule, log)


rule identify:
    input:
        all_analyses,
        layout.OVERVIEW,
    output:
        layout.IDENTIFICATION,
        captioned(layout.IDENTIFIED_TABLE),
    log:
        layout.LOGS / "identify.log",
    run:
        call(rule, log)
