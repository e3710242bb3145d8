""""""

import os

# numpy's other threads would spin on a core after each scan of a long poem. It reads this as it
# loads, and the trainers that the window starts must not inherit it.
if "OPENBLAS_NUM_THREADS" not in os.environ:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy  # noqa: F401

    del os.environ["OPENBLAS_NUM_THREADS"]
