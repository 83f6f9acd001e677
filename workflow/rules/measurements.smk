# Runs whenever any result is not known to be current, and then removes those results.
checkpoint ingest:
    input:
        forced_if(RUN.has_stale_results, layout.PLAN),
    output:
        plan=layout.PLAN,
        overview=layout.OVERVIEW,
        measurements=layout.MEASUREMENTS,
        packs=directory(layout.PACKS),
    log:
        **logs("ingest"),
    params:
        # The config, and each data file's name and checksum. As `input`, a file dated in the
        # future would fail the job, and braces in a name would be taken for a wildcard.
        inputs=RUN.inputs,
        folder=FOLDER,
        recipe=RUN.recipes.read,
    run:
        call("ingest", input, output, params, log)
        if not RUN.sweep():
            fail()
