from chocobayes.cli import main

raise SystemExit(main())
