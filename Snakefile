# chocobayes: from data/raw/ to results/report.html.
#
# ingest ─┬─ analyse (each product) ─┬─ draw_packs, draw_learning, draw_extra (each product) ─┐
#         │                          ├─ identify ─ tabulate_identified                        │
#         ├─ estimate_rates ─────────┴─ draw_across, tabulate_answers                         │
#         └─ tabulate_packs                                                    write_report ──┘
#
# docs/architecture.md says how it is decided what to run again.


include: "workflow/rules/common.smk"
include: "workflow/rules/files.smk"
include: "workflow/rules/measurements.smk"
include: "workflow/rules/answers.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/pages.smk"


report: "workflow/captions/workflow.rst"


rule all:
    default_target: True
    input:
        all_tables,
        all_figures,
        all_draws,
        layout.REPORT,
    localrule: True


rule tables:
    input:
        all_tables,
    localrule: True


onstart:
    start()


onsuccess:
    RUN.finish()


onerror:
    RUN.fail()
