#!/usr/bin/env python3
"""Usage: data.py KAISETSU. Times the build of a chart, a table and a mean from a CSV file."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

CHAPTER = """# A

```calc id=b
[data]
bench = "bench.csv"
[outputs]
average = "mean(bench.ns)"
[[plot]]
points = "bench"
x = "row.name"
y = ["row.ns"]
[[table]]
rows = "bench"
show = ["row.name", "row.ns"]
```

One takes `{calc} b.bench['case 7'].ns` ns.
"""


def seconds(kaisetsu: Path, rows: int) -> float:
    """The processor time of a first build."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        (site / "content").mkdir()
        (site / "content/a.md").write_text(CHAPTER)
        (site / "kaisetsu.toml").write_text('title = "Data"\n')
        lines = "".join(f"case {n},{n % 977}.25,a\n" for n in range(rows))
        (site / "bench.csv").write_text("name,ns,host\n" + lines)
        before = sum(getrusage(RUSAGE_CHILDREN)[:2])
        subprocess.run([kaisetsu, "build"], cwd=site, check=True, stdout=subprocess.DEVNULL)
        return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


for count in (10, 10_000, 100_000):
    times = [seconds(Path(sys.argv[1]).resolve(), count) for _ in range(3)]
    print(f"{count:>7} rows: {statistics.median(times):.2f} s")
