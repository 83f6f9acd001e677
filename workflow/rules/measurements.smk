# Also writes a file for each product, but only if it changed: that is what spares the others.
checkpoint ingest:
    input:
        layout.INPUTS_STAMP,
        layout.CODE_STAMP,
    output:
        layout.MEASUREMENTS,
        layout.OVERVIEW,
        plan=layout.PLAN,
    log:
        layout.LOGS / "ingest.log",
    run:
        call(rule, log)


rule tabulate_packs:
    input:
        layout.MEASUREMENTS,
    output:
        table_outputs("measurements", "skipped"),
    log:
        layout.LOGS / "tabulate_packs.log",
    run:
        call(rule, log)
