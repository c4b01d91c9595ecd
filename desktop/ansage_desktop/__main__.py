from ansage_desktop.main import main

raise SystemExit(main())
