"""The jobs on rules that count neighbours. Each ends in a population, which must be the same for every contender."""
from jobs import Job, job, numbers, numpy, peer


def inputs(scale: int) -> str:
    """A script that makes the inputs of these jobs. They also use `dense`."""
    return f"""
        gridgen random {200 * scale}x2000 --seed 11 --symbols O. --weights 3,5 | gridflip none --to rle > soup.rle
        printf 'x = 7, y = 3, rule = B3/S23\\nbo$3bo$2o2b3o!\\n' > acorn.rle
    """


def last_population(output: bytes) -> list[int]:
    """bgolly prints `generation: population`, with commas in both."""
    return numbers(output.splitlines()[-1].split(b":")[1].replace(b",", b""))


def life(title: str, path: str, passes: int) -> Job:
    ours = f"gridsub --life B3/S23 --passes {passes} {path} | gridfind -c O"
    return job(title, ours, numbers, f"wc -l {path}", peer(f"bgolly -m {passes} -i {passes} {path}", last_population))


# `near(m)` is how many of the eight neighbours of each cell are set in `m`, with `edge` as in numpy.pad.
NEAR = """m = (a == ord('#')).view(np.uint8)
def near(m, edge='constant'):
    p = np.pad(m, 1, edge); rows = p[:-2] + p[1:-1] + p[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - m
"""


def automaton(title: str, options: str, passes: int, step: str) -> Job:
    ours = f"gridsub {options} --passes {passes} dense | gridfind -c '#'"
    code = f"{NEAR}for _ in range({passes}): {step}\nprint(np.count_nonzero(m))"
    return job(title, ours, numbers, "wc -l dense", numpy("dense", code, numbers))


def jobs(scale: int) -> list[Job]:
    three_near = f"{NEAR}print(np.count_nonzero((m == 0) & (near(m) == 3)))"
    return [
        job("count cells by their neighbours", "gridfind -c . --near '#=3' dense", numbers, "wc -l dense",
            numpy("dense", three_near, numbers)),
        automaton("smooth a cave, 5 passes", "--life B5678/S45678", 5, "m = (near(m) + m >= 5).view(np.uint8)"),
        automaton("Life on a torus, 100 passes", "--life B3/S23 --wrap", 100, "m = (near(m, 'wrap') | m == 3).view(np.uint8)"),
        life("Life from a soup, 1,000 passes", "soup.rle", 1000),
        life("Life from an acorn, 5,206 passes", "acorn.rle", 5206),
    ]
