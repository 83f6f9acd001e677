"""Models that compare groups of packs, such as shops or filling heads. See docs/groups.md."""
