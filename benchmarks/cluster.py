"""What going through Dask costs: two worker processes on this machine, beside two local threads."""

import subprocess
import sys

from corpora import print_table, suite_paths
from distributed import Client, LocalCluster
from timing import COMMAND, timed

if __name__ == "__main__":
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        address = cluster.scheduler_address
        start = [sys.executable, "-m", "dask", "worker", address, "--no-nanny", "--nthreads", "1"]
        start += ["--host", "127.0.0.1", "--no-dashboard"]
        workers = [subprocess.Popen(start, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(address) as client:
                client.wait_for_workers(2, timeout=60)
            rows = []
            for name in ("serbian", "ccat50", "blogs1000"):
                for method in ("cng", "auto"):
                    words = [COMMAND, "attribute", *suite_paths(name), "--method", method]
                    timings = timed(*words, "--jobs", "2"), timed(*words, "--scheduler", address)
                    rows.append([f"`{name}`, {method}", *(f"{t.seconds:.1f} s" for t in timings)])
            print_table(["Job", "Local", "Through Dask"], rows)
        finally:
            for worker in workers:
                worker.terminate()
