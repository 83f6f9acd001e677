# The jobs. Each fills one folder, whose name holds a digest of all that shapes it, and calls the
# function of its own name in src/chocobayes/pipeline/jobs.py.


checkpoint ingest:
    input:
        ancient(raw_files()),
    output:
        folder=directory("results/.work/ingest/{data}"),
        stamp="results/.work/ingest/{data}.done",
    log:
        "results/.work/ingest/{data}.log",
    wildcard_constraints:
        data=re.escape(PROJECT.data_name),
    run:
        call("ingest", log, output, PROJECT.inputs, PROJECT.folder)


rule tabulate_packs:
    input:
        **built(data=PROJECT.data),
    output:
        folder=reported(PROJECT.packs, "tables/{name}.csv", "Tables"),
        stamp=f"{PROJECT.packs}.done",
    log:
        f"{PROJECT.packs}.log",
    run:
        call("tabulate_packs", log, output, Path(input.data))


rule analyse:
    input:
        **built(data=PROJECT.data),
    output:
        folder=directory("results/.work/analyse/{product}-{digest}"),
        stamp="results/.work/analyse/{product}-{digest}.done",
    log:
        "results/.work/analyse/{product}-{digest}.log",
    priority: 2
    run:
        settings = PROJECT.config.for_analysis()
        call("analyse", log, output, Path(input.data), wildcards.product, settings)


rule draw:
    input:
        unpack(lambda wildcards: built(data=PROJECT.data, fit=drawing(wildcards).fit)),
    output:
        folder=reported(
            "results/.work/draw/{product}-{digest}",
            "products/{slug}/{name}.png",
            "Products",
            "{slug}",
        ),
        stamp="results/.work/draw/{product}-{digest}.done",
    log:
        "results/.work/draw/{product}-{digest}.log",
    run:
        folders, names = paths([input.data, input.fit]), drawing(wildcards).names
        call("draw", log, output, *folders, wildcards.product, names, PROJECT.config)


rule combine:
    input:
        unpack(lambda _: built(**study(answers=False))),
    output:
        folder=reported(PROJECT.answers, "tables/{name}.csv", "Tables"),
        stamp=f"{PROJECT.answers}.done",
    log:
        f"{PROJECT.answers}.log",
    priority: 1
    run:
        call("combine", log, output, Path(input.data), paths(input.fits))


rule draw_across:
    input:
        unpack(lambda _: built(**study())),
    output:
        folder=reported(PROJECT.across, "figures/{name}.png", "Across products"),
        stamp=f"{PROJECT.across}.done",
    log:
        f"{PROJECT.across}.log",
    priority: 1
    run:
        call("draw_across", log, output, Path(input.data), paths(input.fits), Path(input.answers))


rule write_report:
    input:
        unpack(lambda _: built(**study(), drawn=[PROJECT.across, *PROJECT.figure_folders("all")])),
    output:
        folder=reported(PROJECT.report, "{name}.html", "Report"),
        stamp=f"{PROJECT.report}.done",
    log:
        f"{PROJECT.report}.log",
    run:
        whole = Path(input.data), paths(input.fits), Path(input.answers)
        call("write_report", log, output, *whole, paths(input.drawn))


rule write_primer:
    output:
        folder=directory(PROJECT.primer),
        stamp=f"{PROJECT.primer}.done",
    log:
        f"{PROJECT.primer}.log",
    priority: -1
    run:
        call("write_primer", log, output, PROJECT.cases, PROJECT.config.language)
