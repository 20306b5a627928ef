"""The same as `jaxfair eval`."""

import sys

from jaxfair.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["eval", *sys.argv[1:]]))
