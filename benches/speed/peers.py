"""Times other libraries on a square field of 32-bit heights, and prints their best milliseconds as JSON.

Takes the field's path. With no more, it times only fastscapelib. With the height under which a sample can be
walked on, and the samples at which a walk starts and ends, it times the others too.
"""

import json
import math
import sys
import timeit
from collections.abc import Callable
from typing import Any

import dijkstra3d
import edt
import fastscapelib as fs
import numpy
import pyastar2d
from worldengine.plates import world_gen

CELL = 30.0


def best(work: Callable[[], object], runs: int = 5) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=runs))


def time_erosion(heights: Any) -> dict[str, float]:
    grid = fs.RasterGrid(heights.shape, [CELL, CELL], fs.NodeStatus.FIXED_VALUE)

    # It has two ways with hollows, and the quicker one counts.
    drains, steps, drained = [], [], 0.0
    for operators in ([fs.SingleFlowRouter(), fs.MSTSinkResolver()], [fs.PFloodSinkResolver(), fs.SingleFlowRouter()]):
        graph = fs.FlowGraph(grid, operators)
        eroder = fs.SPLEroder(graph, 2e-5, 0.5, 1.0, 1e-5)
        drain, step, drained = time_graph(graph, eroder, heights)
        drains.append(drain)
        steps.append(step)
    return {"drain": min(drains), "drained": round(drained / CELL**2), "erode": min(steps)}


def time_graph(graph: fs.FlowGraph, eroder: fs.SPLEroder, heights: object) -> tuple[float, float, float]:
    """The time to drain, the time for a whole step of erosion, and the largest catchment."""

    def drain() -> Any:
        graph.update_routes(heights)
        return graph.accumulate(1.0)

    return best(drain), best(lambda: eroder.erode(heights, drain(), 1e4)), float(numpy.max(drain()))


def time_the_others(heights: Any, walkable: float, first: int, last: int) -> dict[str, float]:
    land = heights > 0
    is_open = numpy.asfortranarray(heights < walkable)
    weights = numpy.where(heights < walkable, 1.0, numpy.inf).astype(numpy.float32)
    start, goal = divmod(first, len(heights)), divmod(last, len(heights))

    def walks() -> Any:
        return dijkstra3d.euclidean_distance_field(is_open, start)

    return {
        "distance": best(lambda: edt.edt(land, black_border=False, parallel=1)),
        "walks": best(walks),
        "walked": float(walks()[goal]),
        "path": best(lambda: pyastar2d.astar_path(weights, start, goal, allow_diagonal=True)),
        "world": best(lambda: world_gen("world", 512, 512, 1, verbose=False), runs=1),
    }


def measure(path: str, *walk: str) -> dict[str, float]:
    samples = numpy.fromfile(path, "<f4").astype(numpy.float64)
    side = math.isqrt(samples.size)
    heights = samples.reshape(side, side)
    others = time_the_others(heights, float(walk[0]), int(walk[1]), int(walk[2])) if walk else {}
    return time_erosion(heights) | others


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))
