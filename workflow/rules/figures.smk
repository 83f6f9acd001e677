# The figures that every product has are drawn in two jobs, so that one product fills two cores.
ALWAYS = {name: entry for name, entry in catalogue.OF_A_PRODUCT.items() if entry.exists is always}
OF_PACKS = [name for name, entry in ALWAYS.items() if "product" in entry.needs]
OF_LEARNING = [name for name in ALWAYS if name not in OF_PACKS]
EXTRA = [name for name in catalogue.OF_A_PRODUCT if name not in ALWAYS]


rule draw_packs:
    input:
        ingested(layout.PLAN),
        analysis=layout.analysis("{slug}"),
        product=ingested(layout.packs("{slug}")),
    output:
        figures=[path for name in OF_PACKS for path in figure_files(name, "{slug}")],
    log:
        **logs("draw_packs/{slug}"),
    params:
        config=for_drawing(RUN.config),
        recipe=RUN.recipes.present,
    run:
        call("draw", input, output, params, log)


rule draw_learning:
    input:
        ingested(layout.PLAN),
        analysis=layout.analysis("{slug}"),
    output:
        figures=[path for name in OF_LEARNING for path in figure_files(name, "{slug}")],
    log:
        **logs("draw_learning/{slug}"),
    priority: 1  # the longest drawing job, which the report would otherwise wait for
    params:
        config=for_drawing(RUN.config),
        recipe=RUN.recipes.present,
    run:
        call("draw", input, output, params, log)


# A figure that only some products have.
rule draw_extra:
    input:
        ingested(layout.PLAN),
        analysis=layout.analysis("{slug}"),
        product=ingested(layout.packs("{slug}")),
    output:
        figures=figure_files("{figure}", "{slug}"),
    log:
        **logs("draw_extra/{slug}.{figure}"),
    wildcard_constraints:
        figure="|".join(EXTRA) or "none",
    params:
        config=for_drawing(RUN.config),
        recipe=RUN.recipes.present,
    run:
        call("draw", input, output, params, log)


rule draw_across:
    input:
        unpack(study),
    output:
        figures=figure_files("{figure}"),
    log:
        **logs("draw_across/{figure}"),
    wildcard_constraints:
        figure="|".join(catalogue.ACROSS_PRODUCTS),
    params:
        config=for_drawing(RUN.config),
        recipe=RUN.recipes.present,
    run:
        call("draw", input, output, params, log)
