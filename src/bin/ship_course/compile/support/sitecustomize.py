"""On a terminal, `input` writes its prompt to standard error, unless standard output is another file than 1."""

import os
import sys

if os.isatty(0) and os.isatty(1):
    sys.stdout = open(os.dup(1), "w", buffering=1, encoding="utf-8")
