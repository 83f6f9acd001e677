# chocobayes: from data/raw/ to results/report.html.
#
# ingest ─┬─ analyse (each product) ─┬─ draw_packs, draw_learning (each product) ─┐
#         │                          ├─ tabulate_answers                          │
#         │                          └─ draw_comparison, identify ────────────────┼─ write_report
#         ├─ estimate_rates ─ draw_rates ─────────────────────────────────────────┘
#         └─ tabulate_packs


include: "workflow/rules/common.smk"
include: "workflow/rules/measurements.smk"
include: "workflow/rules/answers.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/pages.smk"


report: "workflow/captions/workflow.rst"


localrules:
    all,
    tables,


rule all:
    default_target: True
    input:
        all_tables,
        all_figures,
        all_draws,
        rules.write_report.output,


rule tables:
    input:
        all_tables,


onstart:
    start()


onsuccess:
    finish()


onerror:
    fail()
