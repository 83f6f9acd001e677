"""Build the primer in each language into docs/, from where every run copies it.

Run this after a change to the primer, or to the figures or the answers that it shows.
"""

from chocobayes.pipeline import layout
from chocobayes.pipeline.contents import build_primer

if __name__ == "__main__":
    for language in ("en", "ja"):
        layout.built_primer(language).write_bytes(build_primer(layout.OUR_CASES, language))
