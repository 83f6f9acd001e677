# Putting results where users see them.
#
# Snakemake deletes a job's outputs before it runs, and again if it fails. So `publish` declares
# only its receipt, and `result`, which runs nothing, gives each published file a rule.


rule publish:
    input:
        # Those that are known before `ingest` has run, so that a dry run shows their jobs.
        lambda wildcards: built(folders=PROJECT.whole_folders(wildcards.target))["stamps"],
        unpack(published_folders),
    output:
        "results/.work/publish/{target}-{digest}.json",
    log:
        "results/.work/publish/{target}-{digest}.log",
    localrule: True
    run:
        check(RUN.publish(wildcards.target))


rule result:
    input:
        lambda wildcards: published(layout.target_of(wildcards.file)),
    output:
        "results/{file}",
    wildcard_constraints:
        file=result_names(),
