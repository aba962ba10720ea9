"""Run a command, and add a last line to its errors: its seconds, CPU seconds and peak megabytes.

A process inherits the peak memory of the one that starts it, so that one must be as small as this.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
if status:
    sys.exit(1)
print("\n", time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes, file=sys.stderr)
