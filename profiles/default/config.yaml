# Snakemake picks this up by itself. docs/architecture.md gives the reasons at more length.
force-use-threads: true # rules hand their scripts to warm workers, not to a new Snakemake
nolock: true # the workflow holds its own lock, which a killed run does not leave behind
rerun-incomplete: true
rerun-triggers: [mtime] # receipts catch every other change, with or without .snakemake/
max-checksum-file-size: 0 # a killed run can leave checksums that belong to older results
scheduler: greedy
scheduler-subsample: 20 # else each choice looks at every waiting job, which is slow with hundreds
