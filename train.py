"""The same as `jaxfair train`."""

import sys

from jaxfair.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
