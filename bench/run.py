"""Benchmarks optempo, beside CP-SAT if a Python with ortools is given.

optempo's time is that of its whole process; CP-SAT's is that of its solver alone.
The exit status is 1 if any answer is wrong.
"""
import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Optional

from cases import SUITES, Case, MissingData, Setting
from measure import Result, measure_optempo, run_cpsat

ROOT = Path(__file__).resolve().parent.parent
OURS = "{:<20} {:>9} {:>10} {:>5}  {:<10} {:>10} {:>10}"
PEER = "  |{:>9}  {:<10} {:>10} {:>10}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE",
                        help=f"{', '.join(SUITES)}, or the start of such a name (default: all)")
    parser.add_argument("--only", default="", metavar="REGEX", help="cases whose name matches")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "optempo")
    parser.add_argument("--data", type=Path, help="public data (default: $OPTEMPO_DATA_DIR, else "
                        "../shared/data)",
                        default=os.environ.get("OPTEMPO_DATA_DIR", ROOT / "../shared/data"))
    parser.add_argument("--cpsat", metavar="PYTHON", default=os.environ.get("OPTEMPO_CPSAT_PYTHON"),
                        help="a Python with ortools (default: $OPTEMPO_CPSAT_PYTHON)")
    options = parser.parse_args()
    for wanted in options.suites:
        if not any(name.startswith(wanted) for name in SUITES):
            parser.error(f"there is no suite '{wanted}'; choose from {', '.join(SUITES)}")
    return options


def amount(value: Optional[float]) -> str:
    return "-" if value is None else f"{value:.10g}"


def is_wrong(case: Case, ours: Result, peer: Optional[Result]) -> bool:
    if ours.status == "error":
        return True
    if case.optimum is not None:
        return ours.contradicts(case.optimum)
    return peer is not None and (ours.undercuts(peer) or peer.undercuts(ours))


def row(case: Case, ours: Result, peer: Optional[Result], earlier: dict[str, Result]) -> str:
    line = OURS.format(case.name, f"{ours.seconds:.4f}", ours.explored, f"{ours.megabytes:.0f}",
                       ours.status, amount(ours.cost), amount(ours.bound))
    if peer:
        line += PEER.format(f"{peer.seconds:.4f}", peer.status, amount(peer.cost),
                            amount(peer.bound))
    if is_wrong(case, ours, peer):
        line += f"  WRONG (optimum {amount(case.optimum)})"
    elif case.optimum and ours.cost is not None and not ours.proved:
        line += f"  {ours.cost / case.optimum - 1:.2%} above the optimum"
    if case.baseline in earlier:
        base = earlier[case.baseline]
        line += f"  {ours.seconds / base.seconds:.2f} times the time of {case.baseline}"
    return line


def total(solver: str, results: list[Result]) -> str:
    return (f"{solver} proved {sum(result.proved for result in results)} of {len(results)} "
            f"in {sum(result.seconds for result in results):.3f} s")


def run_suite(cases: list[Case], options: argparse.Namespace) -> int:
    """Returns the number of wrong answers."""
    with_peer = options.cpsat and any(case.peer_arguments for case in cases)
    print(OURS.format("case", "seconds", "explored", "MB", "status", "cost", "bound")
          + (PEER.format("CP-SAT s", "status", "cost", "bound") if with_peer else ""))
    results: dict[str, Result] = {}
    peers = []
    wrong = 0
    for case in cases:
        ours = measure_optempo(options.program, case, options.time_limit)
        peer = run_cpsat(options.cpsat, case, options.time_limit) if with_peer else None
        print(row(case, ours, peer, results), flush=True)
        results[case.name] = ours
        peers += [peer] if peer else []
        wrong += is_wrong(case, ours, peer)
    print(total("optempo", list(results.values())))
    if peers:
        print(total("CP-SAT", peers))
    return wrong


def main() -> int:
    options = parse_arguments()
    if not options.cpsat:
        print("CP-SAT is left out; --cpsat PYTHON names a Python with ortools.")
    wrong = 0
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(options.program.resolve(), options.data, Path(scratch))
        for name, make_cases in SUITES.items():
            if options.suites and not name.startswith(tuple(options.suites)):
                continue
            try:
                cases = [case for case in make_cases(setting) if re.search(options.only, case.name)]
            except MissingData as reason:
                print(f"\n{name}: skipped, since {reason}")
                continue
            if cases:
                print(f"\n{name}")
                wrong += run_suite(cases, options)
    if wrong:
        print(f"\n{wrong} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
