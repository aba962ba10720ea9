import os

# On a busy machine, torch's threads spend their time waiting for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
