import sys

from semantics.cli import main

sys.exit(main())
