""""""

import builtins
import os

# numpy's other threads would spin on a core after each scan of a long poem. It reads this as it
# loads, and the trainers that the window starts must not inherit it.
if "OPENBLAS_NUM_THREADS" not in os.environ:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy  # noqa: F401

    del os.environ["OPENBLAS_NUM_THREADS"]

# PySide reads and keeps the source of every module that is imported after it, to see whether that
# wants its snake_case names. None does, and the sources would take 30 MB.
import PySide6.QtCore  # noqa: F401

builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
