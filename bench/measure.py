"""Runs one solver on one case."""
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from cases import Case

# Below this a run is repeated, since a single one says little.
SHORT_SECONDS = 0.2
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Result:
    status: str
    seconds: float
    cost: Optional[float] = None
    bound: Optional[float] = None
    explored: int = 0
    megabytes: float = 0

    @property
    def proved(self) -> bool:
        return self.status in ("optimal", "infeasible")

    def contradicts(self, optimum: float) -> bool:
        return (self.status == "infeasible"
                or (self.cost is not None and self.cost < optimum - TOLERANCE)
                or (self.bound is not None and self.bound > optimum + TOLERANCE)
                or (self.status == "optimal" and abs((self.cost or 0) - optimum) > TOLERANCE))

    def undercuts(self, other: "Result") -> bool:
        """Whether this plan is one that the other result rules out."""
        if self.cost is None:
            return False
        return other.status == "infeasible" or self.cost < (other.bound or 0) - TOLERANCE


def run_optempo(program: Path, case: Case, time_limit: float) -> Result:
    """Times the whole process, from its start to its exit."""
    command = [str(program), "solve", *case.arguments, "--json", "--quiet",
               "--time-limit", str(time_limit)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - began
    if not output or process.returncode < 0:
        return Result("error", seconds)
    plan = json.loads(output)
    return Result(plan["status"], seconds, plan["cost"], plan["bound"], plan["stats"]["explored"],
                  usage.ru_maxrss / 1024)


def run_cpsat(python: str, case: Case, time_limit: float) -> Result:
    """Times the solver alone, without Python's start and the building of the model."""
    command = [python, str(Path(__file__).with_name("cpsat.py")), *case.peer_arguments,
               "--time-limit", str(time_limit), "--repeat-below", str(SHORT_SECONDS)]
    answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return Result(answer["status"], answer["seconds"], answer["cost"], answer["bound"])


def measure_optempo(program: Path, case: Case, time_limit: float) -> Result:
    """A short run counts as the median of three, as it does for CP-SAT."""
    results = [run_optempo(program, case, time_limit)]
    if results[0].seconds < SHORT_SECONDS:
        results += [run_optempo(program, case, time_limit) for _ in range(2)]
    failures = [result for result in results if result.status == "error"]
    return (failures or sorted(results, key=lambda result: result.seconds)[len(results) // 2:])[0]
