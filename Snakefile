# chocobayes: from data/raw/ to results/report.html.
#
# ingest -+- analyse (each product) -+- draw (each product) --+- write_report -+- publish
#         |                          +- combine - draw_across +                |
#         +- tabulate_packs -------------------------------- write_primer -----+
#
# Each job fills a folder under results/.work/, and only `publish` touches the files that users
# see. docs/architecture.md says how it is decided what to run again.


include: "workflow/rules/common.smk"
include: "workflow/rules/publish.smk"


RUN = Run(Path(project_prefix()), {key: config[key] for key in config if key != "captions"})
PROJECT = RUN.project
config.update(custom=PROJECT.custom, captions=captions())  # for own rules, and for --report


include: "workflow/rules/build.smk"


report: "workflow/captions/workflow.rst"


rule all:
    default_target: True
    input:
        lambda _: published("all"),


rule tables:
    input:
        lambda _: published("tables"),


rule figures:
    input:
        lambda _: published("figures"),


rule primer:
    input:
        lambda _: published("primer"),


onstart:
    RUN.start()


onsuccess:
    RUN.finish()


onerror:
    RUN.fail()
