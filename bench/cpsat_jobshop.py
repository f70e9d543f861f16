"""A job shop for CP-SAT: an interval for each operation, and no overlap on a machine."""
from collections import Counter, defaultdict
from typing import Any

# Linear relaxations only slow this model down.
WORKERS = ["quick_restart_no_lp", "no_lp"]


def build(model: Any, rows: list[list[str]]) -> None:
    jobs = [[(row[i], int(row[i + 1])) for i in range(0, len(row), 2)] for row in rows[1:]]
    load: Counter[str] = Counter()
    for job in jobs:
        for machine, duration in job:
            load[machine] += duration
    horizon = sum(load.values())

    end = model.NewIntVar(max(load.values()), horizon, "makespan")
    intervals = defaultdict(list)
    for job in jobs:
        starts = [model.NewIntVar(0, horizon, "") for _ in job]
        for (machine, duration), start, after in zip(job, starts, [*starts[1:], end]):
            intervals[machine].append(model.NewFixedSizeIntervalVar(start, duration, ""))
            model.Add(start + duration <= after)
    for machine in sorted(intervals):
        model.AddNoOverlap(intervals[machine])
    model.Minimize(end)
