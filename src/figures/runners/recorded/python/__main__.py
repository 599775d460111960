"""What Python runs, when it is given this folder. Any version can read this file."""

import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("kaisetsu needs Python 3.9 or later, and this is " + sys.version.split()[0])

from kaisetsu_recorder.main import main

main()
