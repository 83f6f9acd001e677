rule write_report:
    input:
        all_analyses,
        all_figures,
        identification,
        layout.OVERVIEW,
        layout.RATES,
    output:
        captioned(layout.REPORT, "Report"),
        layout.BRIEF,
    log:
        layout.LOGS / "write_report.log",
    run:
        call(rule, log)


rule primer:
    input:
        layout.CASES_STAMP,
        layout.CODE_STAMP,
    output:
        layout.PRIMER,
    log:
        layout.LOGS / "primer.log",
    run:
        call("write_primer", log)
