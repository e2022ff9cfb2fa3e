"""Times other libraries on a square field of 32-bit heights, and prints their best milliseconds as JSON.

Needs: pip install numpy edt fastscapelib worldengine
"""

import json
import math
import sys
import timeit
from collections.abc import Callable
from typing import Any

import edt
import fastscapelib as fs
import numpy
from worldengine.plates import world_gen

CELL = 30.0


def best(work: Callable[[], object], runs: int = 5) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=runs))


def measure(path: str) -> dict[str, float]:
    samples = numpy.fromfile(path, "<f4").astype(numpy.float64)
    side = math.isqrt(samples.size)
    heights = samples.reshape(side, side)
    land = heights > 0
    grid = fs.RasterGrid([side, side], [CELL, CELL], fs.NodeStatus.FIXED_VALUE)

    # It has two ways with hollows, and the quicker one counts.
    drains, steps, drained = [], [], 0.0
    for operators in ([fs.SingleFlowRouter(), fs.MSTSinkResolver()], [fs.PFloodSinkResolver(), fs.SingleFlowRouter()]):
        graph = fs.FlowGraph(grid, operators)
        eroder = fs.SPLEroder(graph, 2e-5, 0.5, 1.0, 1e-5)
        drain, step, drained = time_graph(graph, eroder, heights)
        drains.append(drain)
        steps.append(step)

    return {
        "drain": min(drains),
        "drained": round(drained / CELL**2),
        "erode": min(steps),
        "distance": best(lambda: edt.edt(land, black_border=False, parallel=1)),
        "world": best(lambda: world_gen("world", 512, 512, 1, verbose=False), runs=1),
    }


def time_graph(graph: fs.FlowGraph, eroder: fs.SPLEroder, heights: object) -> tuple[float, float, float]:
    """The time to drain, the time for a whole step of erosion, and the largest catchment."""

    def drain() -> Any:
        graph.update_routes(heights)
        return graph.accumulate(1.0)

    return best(drain), best(lambda: eroder.erode(heights, drain(), 1e4)), float(numpy.max(drain()))


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
