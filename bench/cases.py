"""The suites: which cases there are, and what each should cost."""
import csv
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Optional


@dataclass(frozen=True)
class Case:
    name: str
    # What follows `optempo solve`.
    arguments: tuple[str, ...]
    optimum: Optional[float] = None
    # What follows `cpsat.py`; empty if there is no peer run.
    peer_arguments: tuple[str, ...] = ()
    # An earlier case of the suite against which the time is also shown.
    baseline: Optional[str] = None


@dataclass(frozen=True)
class Setting:
    program: Path
    data: Path
    scratch: Path


class MissingData(Exception):
    """A suite needs public data that is not there."""


def expected_rows(folder: Path) -> list[dict[str, str]]:
    table = folder / "expected.tsv"
    if not table.is_file():
        raise MissingData(f"there is no {table}")
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def landing_case(file: Path, runways: str, optimum: Optional[float] = None) -> Case:
    return Case(f"{file.stem}/{runways}", (str(file), "--plant", "landing", "--runways", runways),
                optimum, ("landing", str(file), "--runways", runways))


def jobshop_case(file: Path, optimum: Optional[float] = None) -> Case:
    return Case(file.stem, (str(file), "--plant", "jobshop"), optimum, ("jobshop", str(file)))


def airland(setting: Setting, numbers: range) -> list[Case]:
    folder = setting.data / "airland"
    names = {f"airland{number}" for number in numbers}
    return [landing_case(folder / f"{row['instance']}.txt", row["runways"], float(row["optimum"]))
            for row in expected_rows(folder) if row["instance"] in names]


def airland_small(setting: Setting) -> list[Case]:
    return airland(setting, range(1, 9))


def airland_large(setting: Setting) -> list[Case]:
    return airland(setting, range(9, 14))


def jobshop(setting: Setting) -> list[Case]:
    folder = setting.data / "jobshop"
    return [jobshop_case(folder / row["instance"], float(row["optimum"]))
            for row in expected_rows(folder)]


def jobshop_small(setting: Setting) -> list[Case]:
    names = {"ft06"} | {f"la{number:02}" for number in range(1, 16)}
    return [case for case in jobshop(setting) if case.name in names]


def jobshop_large(setting: Setting) -> list[Case]:
    small = jobshop_small(setting)
    return [case for case in jobshop(setting) if case not in small]


def generated(setting: Setting, name: str, recipe: str) -> Path:
    file = setting.scratch / f"{name}.txt"
    subprocess.run([setting.program, "generate", *recipe.split(), "-o", file], check=True)
    return file


LANDING_RECIPES = {
    "icao15": "--planes 15",
    "icao50": "--planes 50 --shuffle",
    "icao150": "--planes 150",
    "icao300": "--planes 300 --shuffle",
    "recat40": "--planes 40 --wake recat --decimals 0",
    "recat200": "--planes 200 --wake recat --shuffle",
    "random100": "--planes 100 --wake random --classes 5",
    "dense30": "--planes 30 --density 110",
    "narrow100": "--planes 100 --max-early 120 --window 1200",
    "by-class100": "--planes 100 --triangle break-by-class --shuffle",
    "by-pair40": "--planes 40 --triangle break-by-pair",
}

JOBSHOP_RECIPES = {
    "6x6": "--jobs 6 --machines 6",
    "10x5": "--jobs 10 --machines 5",
    "20x5": "--jobs 20 --machines 5",
    "10x10": "--jobs 10 --machines 10",
    "15x10": "--jobs 15 --machines 10",
    "flow10x5": "--jobs 10 --machines 5 --flow",
    "irregular15x8": "--jobs 15 --machines 8 --irregular",
}


def generated_landing(setting: Setting) -> list[Case]:
    files = [generated(setting, name, f"landing --seed {seed} {recipe}")
             for seed, (name, recipe) in enumerate(LANDING_RECIPES.items())]
    return [landing_case(file, runways) for file in files for runways in ("1", "2")]


def generated_jobshop(setting: Setting) -> list[Case]:
    return [jobshop_case(generated(setting, name, f"jobshop --seed {seed} {recipe}"))
            for seed, (name, recipe) in enumerate(JOBSHOP_RECIPES.items())]


def public_cases(setting: Setting, names: list[str]) -> list[Case]:
    cases = {case.name: case for case in airland_large(setting) + jobshop(setting)}
    return [replace(cases[name], peer_arguments=()) for name in names]


def exported(setting: Setting) -> list[Case]:
    """Each plant's case, and then its network as an ordinary model with a guide file."""
    cases = []
    for index, case in enumerate(public_cases(setting, ["airland9/1", "la04"])):
        model = setting.scratch / f"exported{index}.xta"
        subprocess.run([setting.program, "export", *case.arguments, "-q", "-o", model], check=True)
        cases += [case, Case(f"{case.name} model", (str(model),), case.optimum, baseline=case.name)]
    return cases


def threads(setting: Setting) -> list[Case]:
    """Each strategy on a run of some seconds, on one thread and on two."""
    burst = generated(setting, "burst200", "landing --seed 2 --planes 200 --wake recat")
    small = landing_case(generated(setting, "icao14", "landing --seed 1 --planes 14"), "1")
    long_runs = [landing_case(burst, "1"),
                 replace(small, name="unguided14", arguments=(*small.arguments, "--no-guides"))]
    if setting.data.is_dir():
        # A job shop's time depends on when chance finds the optimum, so it takes several seeds.
        shop = public_cases(setting, ["ft10"])[0]
        long_runs += [replace(shop, name=f"ft10 seed {seed}",
                              arguments=(*shop.arguments, "--seed", str(seed)))
                      for seed in range(8)]
    cases = []
    for case in (replace(run, peer_arguments=()) for run in long_runs):
        alone = replace(case, name=f"{case.name} x1", arguments=(*case.arguments, "--threads", "1"))
        cases += [alone, replace(case, name=f"{case.name} x2", baseline=alone.name,
                                 arguments=(*case.arguments, "--threads", "2"))]
    return cases


SUITES: dict[str, Callable[[Setting], list[Case]]] = {
    "airland-small": airland_small,
    "airland-large": airland_large,
    "jobshop-small": jobshop_small,
    "jobshop-large": jobshop_large,
    "generated-landing": generated_landing,
    "generated-jobshop": generated_jobshop,
    "exported": exported,
    "threads": threads,
}
