rule write_report:
    input:
        unpack(study),
        figures=all_figures,
    output:
        page=captioned(layout.REPORT, "Report"),
        brief=layout.BRIEF,
    log:
        **logs("write_report"),
    params:
        recipe=RUN.recipes.present,
    run:
        call("write_report", input, output, params, log)


rule primer:
    input:
        forced_if(RUN.has_stale_primer, layout.PRIMER),
    output:
        page=layout.PRIMER,
    log:
        **logs("primer"),
    params:
        cases=RUN.cases,
        language=RUN.config.language,
        recipe=RUN.recipes.primer,
    run:
        call("primer", input, output, params, log)
