"""Aircraft landing for CP-SAT.

A greedy plan is the hint and narrows the windows, planes that are alike keep their order, and
runways are used in order of their numbers.
"""
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any, Optional

WORKERS = ["core", "default_lp"]
# Later planes gain nothing from breaking the runways' symmetry.
SYMMETRY_PLANES = 20


@dataclass
class Plane:
    number: int
    earliest: int
    target: int
    latest: int
    early_rate: int
    late_rate: int
    # Before each plane, by its number.
    separation: list[int]
    kind: int = 0
    # Time and runway in the greedy plan, if that is feasible.
    hint: Optional[tuple[int, int]] = None

    def gap_to(self, follower: "Plane") -> int:
        return self.separation[follower.number]


def read_planes(rows: list[list[str]]) -> tuple[list[Plane], int]:
    """The planes in order of their targets, and the scale that makes the rates whole."""
    count, _, *words = [word for row in rows for word in row]
    width = int(count) + 6
    records = [words[start:start + width] for start in range(0, len(words), width)]
    scale = lcm(*(Fraction(rate).denominator for record in records for rate in record[4:6]))
    planes = [Plane(number, int(record[1]), int(record[2]), int(record[3]),
                    int(Fraction(record[4]) * scale), int(Fraction(record[5]) * scale),
                    [int(word) for word in record[6:]])
              for number, record in enumerate(records)]
    return sorted(planes, key=lambda plane: (plane.target, plane.earliest, plane.latest)), scale


def assign_kinds(planes: list[Plane]) -> None:
    def alike(a: Plane, b: Plane) -> bool:
        others = (other for other in planes if other is not a and other is not b)
        return a.gap_to(b) == b.gap_to(a) and all(
            (a.gap_to(other), other.gap_to(a)) == (b.gap_to(other), other.gap_to(b))
            for other in others)

    founders: list[Plane] = []
    for plane in planes:
        plane.kind = next((known.kind for known in founders if alike(plane, known)), len(founders))
        if plane.kind == len(founders):
            founders.append(plane)


def must_lead(a: Plane, b: Plane) -> bool:
    """Whether some optimum lands `a`, whose target is no later, before `b`."""
    return (a.kind == b.kind and a.earliest <= b.earliest and a.latest <= b.latest
            and a.early_rate <= b.early_rate and a.late_rate >= b.late_rate)


def plan_greedily(planes: list[Plane], runways: int) -> Optional[int]:
    """Sets the hints and returns their cost, unless some plane would land too late."""
    queues: list[list[tuple[Plane, int]]] = [[] for _ in range(runways)]
    slots = []
    for plane in planes:
        free = [max((at + ahead.gap_to(plane) for ahead, at in queue), default=0)
                for queue in queues]
        at, runway = min((max(moment, plane.target), runway) for runway, moment in enumerate(free))
        if at > plane.latest:
            return None
        queues[runway].append((plane, at))
        slots.append((at, runway))
    for plane, slot in zip(planes, slots):
        plane.hint = slot
    return sum(plane.late_rate * (at - plane.target) for plane, (at, _) in zip(planes, slots))


class Landing:
    """One plane's variables."""

    def __init__(self, model: Any, plane: Plane, runways: int, budget: Optional[int]) -> None:
        self.plane = plane
        self.first, self.last = plane.earliest, plane.latest
        if budget is not None and plane.early_rate:
            self.first = max(self.first, plane.target - budget // plane.early_rate)
        if budget is not None and plane.late_rate:
            self.last = min(self.last, plane.target + budget // plane.late_rate)
        self.time = model.NewIntVar(self.first, self.last, "")
        early = model.NewIntVar(0, plane.target - self.first, "")
        late = model.NewIntVar(0, self.last - plane.target, "")
        model.Add(self.time == plane.target - early + late)
        self.penalty = plane.early_rate * early + plane.late_rate * late
        self.on = [model.NewBoolVar("") for _ in range(runways)] if runways > 1 else []
        if self.on:
            model.AddExactlyOne(self.on)
        if plane.hint:
            at, used = plane.hint
            for variable, value in ((self.time, at), (early, 0), (late, at - plane.target)):
                model.AddHint(variable, value)
            for runway, literal in enumerate(self.on):
                model.AddHint(literal, int(runway == used))

    def can_lead(self, other: "Landing") -> bool:
        return self.first + self.plane.gap_to(other.plane) <= other.last

    def leads(self, model: Any, other: "Landing") -> Any:
        return model.Add(other.time >= self.time + self.plane.gap_to(other.plane))


def separate_on_one_runway(model: Any, a: Landing, b: Landing) -> None:
    if must_lead(a.plane, b.plane) or not b.can_lead(a):
        a.leads(model, b)
    elif not a.can_lead(b):
        b.leads(model, a)
    else:
        in_order = model.NewBoolVar("")
        a.leads(model, b).OnlyEnforceIf(in_order)
        b.leads(model, a).OnlyEnforceIf(in_order.Not())
        if a.plane.hint:
            model.AddHint(in_order, 1)


def separate_on_many_runways(model: Any, a: Landing, b: Landing) -> None:
    fixed = must_lead(a.plane, b.plane)
    if fixed:
        model.Add(a.time <= b.time)
    ways = []
    for leader, follower in [(a, b)] if fixed else [(a, b), (b, a)]:
        if not leader.can_lead(follower):
            continue
        ways.append(model.NewBoolVar(""))
        leader.leads(model, follower).OnlyEnforceIf(ways[-1])
        if a.plane.hint and b.plane.hint:
            model.AddHint(ways[-1], int(leader is a and a.plane.hint[1] == b.plane.hint[1]))
    for a_here, b_here in zip(a.on, b.on):
        model.AddBoolOr([a_here.Not(), b_here.Not(), *ways])


def build(model: Any, rows: list[list[str]], runways: int) -> int:
    """Returns the objective's units in one unit of cost."""
    planes, scale = read_planes(rows)
    assign_kinds(planes)
    budget = plan_greedily(planes, runways)
    landings = [Landing(model, plane, runways, budget) for plane in planes]
    for index, landing in enumerate(landings[:SYMMETRY_PLANES]):
        for runway in range(1, runways):
            opened = [earlier.on[runway - 1] for earlier in landings[:index]]
            model.AddBoolOr([landing.on[runway].Not(), *opened])
    separate = separate_on_one_runway if runways == 1 else separate_on_many_runways
    for a, b in combinations(landings, 2):
        if a.last + a.plane.gap_to(b.plane) > b.first:
            separate(model, a, b)
    model.Minimize(sum(landing.penalty for landing in landings))
    return scale
