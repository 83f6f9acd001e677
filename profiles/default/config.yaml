# Snakemake picks this up by itself. docs/architecture.md gives the reasons at more length.
force-use-threads: true # rules hand their jobs to warm workers, not to a new Snakemake
nolock: true # the workflow holds its own lock, which a killed run does not leave behind
rerun-incomplete: true
rerun-triggers: [mtime] # the digests in the jobs' names catch every other change
max-checksum-file-size: 0 # and Snakemake's own checksums would only repeat them
scheduler: greedy
scheduler-subsample: 20 # else each choice looks at every waiting job, which is slow with hundreds
