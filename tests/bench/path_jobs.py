"""The jobs of gridpath, beside scipy's graph routines and tcod's pathfinders."""
import shlex
import sys

from jobs import OWN_TIMES, Answer, Contender, Job, job, numbers

COLS = 1000
PAIRS = 20

# scipy wants the board as a sparse graph, and building that is part of its job.
GRAPH = """
def graph(is_open, steps, cost):
    rows, cols = is_open.shape
    padded, index = np.pad(is_open, 1), np.arange(is_open.size, dtype=np.int32).reshape(rows, cols)
    shifted = lambda down, right: padded[1 + down:1 + down + rows, 1 + right:1 + right + cols]
    tails, heads, weights = [], [], []
    for down, right in steps:
        tails.append(index[is_open & shifted(down, right) & shifted(down, 0) & shifted(0, right)])
        heads.append(tails[-1] + down * cols + right)
        weights.append(cost.ravel()[heads[-1]] * np.hypot(down, right))
    edges = np.concatenate(weights), (np.concatenate(tails), np.concatenate(heads))
    return sparse.csr_array(edges, shape=(is_open.size, is_open.size))
SIDES, CORNERS = [(-1, 0), (0, -1), (0, 1), (1, 0)], [(-1, -1), (-1, 1), (1, -1), (1, 1)]
"""

SCIPY_FARTHEST = """
far = csgraph.dijkstra(graph(a != 35, SIDES, np.ones(a.shape)), indices=0, unweighted=True)
print(int(far[np.isfinite(far)].max()))"""

TCOD_FARTHEST = """
far = tcod.path.maxarray(a.shape, np.int32); far[0, 0] = 0
tcod.path.dijkstra2d(far, (a != 35).view(np.uint8), 1, None, out=far)
print(far[far < np.iinfo(np.int32).max].max())"""

SCIPY_WEIGHTED = "print(int(csgraph.dijkstra(graph(a > 0, SIDES, a - 48), indices=0)[-1]))"

TCOD_WEIGHTED = """
finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=a - 48, cardinal=1, diagonal=0))
finder.add_root((0, 0)); finder.resolve((a.shape[0] - 1, a.shape[1] - 1))
print(finder.distance[-1, -1])"""

SCIPY_PAIRS = """
edges = graph(a != 35, SIDES + CORNERS, np.ones(a.shape))
for row, col, goal_row, goal_col in np.loadtxt('pairs', int):
    print(csgraph.dijkstra(edges, indices=row * a.shape[1] + col)[goal_row * a.shape[1] + goal_col])"""

# tcod's costs are whole, so they stand in a ratio near to the root of 2, and the length is taken from the path.
TCOD_PAIRS = """
is_open = (a != 35).astype(np.int8); edges = tcod.path.CustomGraph(a.shape)
for down in (-1, 0, 1):
    for right in (-1, 0, 1):
        if down or right:
            is_clear = np.roll(is_open, -down, 0) & np.roll(is_open, -right, 1)
            edges.add_edge((down, right), 8119 if down and right else 5741, cost=is_open, condition=is_clear)
edges.set_heuristic(cardinal=5741, diagonal=8119)
for row, col, goal_row, goal_col in np.loadtxt('pairs', int).tolist():
    finder = tcod.path.Pathfinder(edges); finder.add_root((row, col))
    print(np.hypot(*np.diff(finder.path_to((goal_row, goal_col)), axis=0).T).sum())"""


def inputs(scale: int) -> str:
    """A script that makes them all. The first and last rows of `cave` are open, and the pairs lead between them."""
    rows = 100 * scale
    pairs = "".join(rf"0 {at * 47 % COLS} {rows - 1} {at * 331 % COLS}\n" for at in range(PAIRS))
    return f"""
        gridgen fill 1x{COLS} > open-row
        gridgen random {rows - 2}x{COLS} --seed 11 --symbols '#.' --weights 1,9 | cat open-row - open-row > cave
        gridgen random {rows}x{COLS} --seed 12 --symbols 123456789 > digits
        printf '{pairs}' > pairs
    """


def lengths(output: bytes) -> list[float]:
    return [round(float(length), 5) for length in output.split()]


def python_peer(name: str, path: str, code: str, answer: Answer) -> Contender:
    """`code` has the board as `a`."""
    library = "from scipy import sparse; from scipy.sparse import csgraph" if name == "scipy" else "import tcod.path"
    imports = f"import sys, numpy as np; {library}"
    load = f"a = np.fromfile('{path}', np.uint8).reshape(-1, {COLS + 1})[:, :-1]"
    report = f"sys.stdout.flush(); print(time.perf_counter() - start, file=open('{OWN_TIMES}', 'a'))"
    script = "\n".join([imports, "import time; start = time.perf_counter()", GRAPH, load, code, report])
    return Contender(name, shlex.join([sys.executable, "-c", script]), answer, imports)


def jobs(scale: int) -> list[Job]:
    def path_job(title: str, options: str, path: str, answer: Answer, scipy: str, tcod: str) -> Job:
        peers = python_peer("scipy", path, scipy, answer), python_peer("tcod", path, tcod, answer)
        return job(title, f"gridpath {options} --length {path}", answer, f"wc -l {path}", *peers)

    corners = f"-s 0,0 -g {100 * scale - 1},{COLS - 1}"
    return [
        path_job("path, farthest cell", "-s 0,0 --farthest", "cave", numbers, SCIPY_FARTHEST, TCOD_FARTHEST),
        path_job("path, weighted", f"{corners} --weighted", "digits", numbers, SCIPY_WEIGHTED, TCOD_WEIGHTED),
        path_job("path, octile pairs", "--pairs pairs --octile", "cave", lengths, SCIPY_PAIRS, TCOD_PAIRS),
    ]
