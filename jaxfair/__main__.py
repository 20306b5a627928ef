"""`python -m jaxfair`."""

import sys

from jaxfair.cli.main import main

sys.exit(main())
