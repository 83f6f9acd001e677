# For Snakemake's Slurm executor: pip install ".[slurm]", then: chocobayes run --profile slurm
# Add your site's slurm_account and slurm_partition to default-resources.
executor: slurm
jobs: 100
latency-wait: 30

# Memory in MB and minutes, enough for a million rows.
default-resources:
  mem_mb: 1000
  runtime: 10
set-resources:
  ingest: {mem_mb: 4000, runtime: 20}
  tabulate_packs: {mem_mb: 3000}
  analyse: {mem_mb: 2000}
  draw: {mem_mb: 2000}
  combine: {mem_mb: 3000}
  draw_across: {mem_mb: 2000}
  write_report: {mem_mb: 2000}
