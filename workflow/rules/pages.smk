rule write_report:
    input:
        plan=ingested(layout.PLAN),
        overview=ingested(layout.OVERVIEW),
        analyses=all_analyses,
        rates=layout.RATES,
        identification=identification,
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
        RUN.change_in_primer(),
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


# Asked for only while the primer on disk is not current, so that Snakemake makes it again.
rule notice_stale_primer:
    output:
        temp(touch(layout.CHANGES / "primer.{number}")),
    localrule: True
