rule tabulate_packs:
    input:
        measurements=ingested(layout.MEASUREMENTS),
    output:
        **{name: captioned(layout.table(name)) for name in layout.PACK_TABLES},
    log:
        **logs("tabulate_packs"),
    params:
        recipe=RUN.recipes.present,
    run:
        call("tabulate_packs", input, output, params, log)


rule tabulate_answers:
    input:
        unpack(study),
    output:
        **{name: captioned(layout.table(name)) for name in layout.ANSWER_TABLES},
    log:
        **logs("tabulate_answers"),
    params:
        recipe=RUN.recipes.present,
    run:
        call("tabulate_answers", input, output, params, log)


rule tabulate_identified:
    input:
        unpack(study),
    output:
        identified=captioned(layout.table("identified")),
    log:
        **logs("tabulate_identified"),
    params:
        recipe=RUN.recipes.present,
    run:
        call("tabulate_answers", input, output, params, log)
