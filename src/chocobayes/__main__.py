"""Let `python -m chocobayes` be the `chocobayes` command."""

from chocobayes.cli import main

raise SystemExit(main())
