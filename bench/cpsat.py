"""Solves a benchmark file with CP-SAT on two workers, and prints one line of JSON.

Needs ortools (conda-forge: ortools-python).
"""
import argparse
import importlib
import json
import time
from pathlib import Path
from typing import Any

import cpsat_jobshop
import cpsat_landing

# Loaded by name so that type checking does not depend on an optional package.
cp_model: Any = importlib.import_module("ortools.sat.python.cp_model")


def solve(model: Any, scale: int, workers: list[str], time_limit: float) -> dict[str, Any]:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = time_limit
    solver.parameters.num_workers = len(workers)
    solver.parameters.subsolvers.extend(workers)
    solver.parameters.min_num_lns_workers = 0
    began = time.perf_counter()
    status = solver.Solve(model)
    seconds = time.perf_counter() - began
    has_plan = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return {"status": solver.StatusName(status).lower(), "seconds": seconds,
            "cost": solver.ObjectiveValue() / scale if has_plan else None,
            "bound": solver.BestObjectiveBound() / scale}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=["landing", "jobshop"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--runways", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--repeat-below", type=float, default=0, metavar="SECONDS",
                        help="report the median of three runs if the first is this short")
    options = parser.parse_args()
    lines = options.file.read_text(encoding="utf-8").splitlines()
    rows = [words for line in lines if (words := line.partition("#")[0].split())]

    model = cp_model.CpModel()
    if options.family == "landing":
        scale, workers = cpsat_landing.build(model, rows, options.runways), cpsat_landing.WORKERS
    else:
        cpsat_jobshop.build(model, rows)
        scale, workers = 1, cpsat_jobshop.WORKERS
    runs = [solve(model, scale, workers, options.time_limit)]
    if runs[0]["seconds"] < options.repeat_below:
        runs += [solve(model, scale, workers, options.time_limit) for _ in range(2)]
    runs.sort(key=lambda run: float(run["seconds"]))
    print(json.dumps(runs[len(runs) // 2]))


if __name__ == "__main__":
    main()
