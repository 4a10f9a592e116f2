"""The benchmark's inputs, its jobs, and how each peer's output is turned into the same answer as ours."""
import re
import shlex
import sys
from collections.abc import Callable
from typing import NamedTuple

BASELINES = ("cat", "wc")
COLS = 10_000
# Each run of a Python peer adds a line to this file: the seconds from the end of its imports to its last output.
OWN_TIMES = "own-times"
Answer = Callable[[bytes], object]


class Contender(NamedTuple):
    name: str
    command: str
    answer: Answer = bytes
    imports: str = ""


class Job(NamedTuple):
    title: str
    ours: Contender
    baseline: Contender
    peers: list[Contender]


def inputs(scale: int) -> str:
    """A script that makes them all. The scale multiplies the rows, but for `wide`, where it multiplies the columns."""
    sparse, dense = "--symbols .FOE --weights 2997,1,1,1", "--weights 3,7"
    rows = 1000 * scale
    return f"""
        gridgen random {rows}x{COLS} --seed 1 {sparse} > sparse
        gridgen random {rows // 10}x{COLS} --seed 2 {dense} > dense
        gridgen random {rows // 10}x{COLS} --seed 3 --symbols XMAS > letters
        gridgen random {rows // 4}x{COLS} --seed 4 --symbols ░█ --weights 999,1 > unicode-sparse
        gridgen random {rows // 10}x{COLS} --seed 5 --symbols █░ {dense} > unicode-dense
        gridgen random {rows // 10}x{COLS} --seed 6 --symbols duck,goose --weights 999,1 -d , > words-sparse
        gridgen random {rows // 10}x{COLS} --seed 7 --symbols goose,duck {dense} -d , > words-dense
        gridgen random {rows * 1000}x10 --seed 8 {sparse} > narrow
        gridgen random 10x{rows * 1000} --seed 9 {sparse} > wide
        gridgen random {rows * 1000}x10 --seed 10 --symbols '@#.' --weights 1,25,74 | sed 'n;n;n;n;n;n;n;n;n;G' > levels
        gridgen random {rows // 10}x{COLS} --seed 11 --symbols ❤️⬜ > emoji
        gridgen random {rows // 10}x{COLS} --seed 12 --symbols "$(seq -s , 0 255)" --to csv > numbers.csv
        gridgen random {rows * 1000}x8 --seed 13 --symbols '@$.# ' --weights 1,2,2,9,50 | gridcut --ragged --pad 1 --fill '#' |
            sed '1d;$d' | awk 'NR % 10 == 1 {{ print "; " ++n }} {{ print }} NR % 10 == 0 {{ print "" }}' > levels.xsb
        gridgen checkerboard 3 > tiny
        mkdir many; gridgen random {rows * 3}x3 --seed 20 --symbols XO. | split -l 3 -a 4 -d - many/
        gridsub E . sparse > changed
        damier-decode --no-size sparse > records
        (echo P5 {COLS} {rows} 255; tr -d '\\n' < sparse) > sparse.pgm
        (echo P5 {COLS} {rows // 10} 255; tr -d '\\n' < dense) > dense.pgm
    """


def numbers(output: bytes) -> list[int]:
    return [int(digits) for digits in re.findall(rb"\d+", output)]


def pairs(first: int = 0, stride: int = 2) -> Answer:
    """Rows and columns, from records of `stride` numbers that count from `first`."""
    return lambda output: [(row - first, col - first) for row, col in zip(*(numbers(output)[at::stride] for at in (0, 1)))]


def offsets(first: int, stride: int) -> Answer:
    return lambda output: [divmod(offset - first, COLS + 1) for offset in numbers(output)[::stride]]


def cells(output: bytes) -> bytes:
    """Of a board, or of a netpbm picture."""
    return re.sub(rb"\AP5\s+\d+\s+\d+\s+255\s|\AP1\s+\d+\s+\d+\s", b"", output).replace(b"\n", b"")


def numpy(path: str, code: str, answer: Answer = bytes, name: str = "numpy") -> Contender:
    """`code` has the board as `a`, and can print one with `put`."""
    imports = "import sys, numpy as np" + ("; from scipy import ndimage" if name == "scipy" else "")
    load = f"a = np.memmap('{path}', np.uint8, 'r').reshape(-1, {COLS + 1})[:, :-1]; " if path else ""
    put = "put = lambda b: sys.stdout.buffer.write(np.hstack([b, np.full((len(b), 1), 10, np.uint8)]).tobytes())"
    report = f"sys.stdout.flush(); print(time.perf_counter() - start, file=open('{OWN_TIMES}', 'a'))"
    script = f"{imports}; import time; start = time.perf_counter(); {put}; {load}{code}\n{report}"
    return Contender(name, shlex.join([sys.executable, "-c", script]), answer, imports)


def peer(command: str, answer: Answer = bytes) -> Contender:
    return Contender(command.split()[0], command, answer)


def job(title: str, ours: str, answer: Answer, baseline: str, *peers: Contender) -> Job:
    return Job(title, Contender("damier", ours, answer), peer(baseline), list(peers))


def count(title: str, cell: str, path: str, *more: Contender, options: str = "") -> Job:
    quoted = shlex.quote(cell)
    peers = [peer(f"rg --count-matches -F {quoted} {path}", numbers), peer(f"grep -oF {quoted} {path} | wc -l", numbers)]
    if len(cell.encode()) == 1:
        peers.append(peer(f"tr -cd {quoted} < {path} | wc -c", numbers))
        peers.append(numpy("", f"print(np.count_nonzero(np.memmap('{path}', np.uint8, 'r') == {ord(cell)}))", numbers))
    return job(title, f"gridfind {options} -c {quoted} {path}", numbers, f"wc -l {path}", *peers, *more)


def locate(title: str, cell: str, path: str, *more: Contender) -> Job:
    listing = f"np.argwhere(a == {ord(cell)}).ravel().tolist()"
    return job(
        title, f"gridfind '{cell}' {path}", pairs(), f"wc -l {path}",
        peer(f"rg -no --column -F '{cell}' {path}", pairs(1)),
        peer(f"grep -boF '{cell}' {path}", offsets(0, 1)),
        peer(f"awk -F '{cell}' '{{ c = 0; for (i = 1; i < NF; i++) print NR, c += length($i) + 1 }}' {path}", pairs(1)),
        numpy(path, f"p = {listing}; sys.stdout.write('%d %d\\n' * (len(p) // 2) % tuple(p))", pairs()),
        *more,
    )


WORD_SEARCH = """h, w = a.shape; m = [np.pad(a == c, 3) for c in b'XMAS']
print(sum(np.count_nonzero(np.logical_and.reduce([m[k][3 + k * r:3 + k * r + h, 3 + k * c:3 + k * c + w] for k in range(4)]))
          for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c))"""


LEVEL_COUNTS = """a = np.memmap('levels.xsb', np.uint8, 'r'); titles = np.flatnonzero(a == 59)
counts = np.bincount(np.searchsorted(titles, np.flatnonzero(a == 64)) - 1, minlength=len(titles))
sys.stdout.write('%d %d\\\\n' * len(titles) % tuple(np.column_stack([counts, np.arange(len(titles)) + 1]).ravel().tolist()))"""


def jobs(scale: int) -> list[Job]:
    rows = 1000 * scale
    many = " ".join(f"many/{number:04}" for number in range(rows))

    def count_words(title: str, path: str) -> Job:
        fields = f"awk -F , '{{ for (i = 1; i <= NF; i++) n += $i == \"goose\" }} END {{ print n }}' {path}"
        return count(title, "goose", path, peer(fields, numbers), options="-d ,")

    def calls(command: str) -> str:
        return f"for i in $(seq {rows}) ; do {command} tiny ; done"

    def level_lines(output: bytes) -> list[tuple[int, int]]:
        found = numbers(output)
        return [(11 * (board - 1) + row, col) for row, col, board in zip(found[::3], found[1::3], found[2::3])]

    def after_header(output: bytes) -> object:
        return pairs()(output[output.index(b"(", output.index(b"\n")):])

    return [
        count("count, sparse", "F", "sparse"),
        count("count, dense", "#", "dense"),
        count("count, narrow rows", "F", "narrow"),
        count("count, very wide rows", "F", "wide"),
        count("count, sparse Unicode", "█", "unicode-sparse"),
        count("count, dense Unicode", "█", "unicode-dense"),
        count_words("count, sparse words", "words-sparse"),
        count_words("count, dense words", "words-dense"),
        count("count, emoji", "⬜", "emoji"),
        job("count, numeric CSV", "gridfind -c 7 numbers.csv", numbers, "wc -l numbers.csv",
            peer("rg --count-matches -w 7 numbers.csv", numbers),
            numpy("", "print(np.count_nonzero(np.loadtxt('numbers.csv', np.uint8, delimiter=',') == 7))", numbers)),
        job("count, Sokoban collection", "gridfind -c @ levels.xsb", numbers, "wc -l levels.xsb",
            peer("""awk '/^;/ { if (b) print n, b; b++; n = 0; next } { n += gsub(/@/, 0) } END { print n, b }' levels.xsb""", numbers),
            numpy("", LEVEL_COUNTS, numbers)),
        job("count, from a pipe", "cat sparse | gridfind -c F", numbers, "cat sparse | wc -l",
            Contender("rg", "cat sparse | rg --count-matches F", numbers),
            Contender("tr", "cat sparse | tr -cd F | wc -c", numbers)),
        locate("locate, sparse", "F", "sparse"),
        locate("locate, dense", "#", "dense"),
        job("locate, small boards", "gridfind --split @ levels", level_lines, "wc -l levels",
            peer("rg -no --column @ levels", pairs(1)),
            peer("awk -F @ '{ c = 0; for (i = 1; i < NF; i++) print NR, c += length($i) + 1 }' levels", pairs(1))),
        Job("calls on a tiny board", Contender("damier", calls("gridfind -c O"), numbers), Contender("cat", calls("cat")),
            [Contender("rg", calls("rg --count-matches O"), numbers),
             Contender("awk", calls("awk '{ n += gsub(/O/, 0) } END { print n }'"), numbers)]),
        job("count, tiny files", f"gridfind -c --no-filename O {many}", numbers, f"wc -l {many}",
            peer(f"rg -j 1 --count-matches --include-zero --no-filename O {many}", numbers),
            peer(f"awk 'FNR == 1 && NR > 1 {{ print n; n = 0 }} {{ n += gsub(/O/, 0) }} END {{ print n }}' {many}", numbers)),
        job("word in 8 directions", "gridfind -c -w XMAS letters", numbers, "wc -l letters", numpy("letters", WORD_SEARCH, numbers)),
        job("generate", f"gridgen checkerboard {rows}x{COLS} --symbols 01", cells, "cat sparse",
            peer(f"pbmmake -gray -plain {COLS} {rows}", cells),
            numpy("", f"put(np.tile(np.array([[48, 49], [49, 48]], np.uint8), ({rows // 2}, {COLS // 2})))", cells)),
        job("render", f"rr-render {rows}x{COLS} --fill . --records records", bytes, "cat sparse",
            numpy("", f"r = np.loadtxt('records', 'i4,i4,S1'); b = np.full(({rows}, {COLS + 1}), 46, np.uint8); b[:, -1] = 10; "
                      "b[r['f0'], r['f1']] = r['f2'].copy().view(np.uint8); sys.stdout.buffer.write(b)")),
        job("replace, sparse", "gridsub F X sparse", bytes, "cat sparse", peer("tr F X < sparse"), peer("rg --passthru -r X F sparse")),
        job("replace, dense", "gridsub '#' X dense", bytes, "cat dense", peer("tr '#' X < dense")),
        job("transpose", "gridflip transpose sparse", cells, "cat sparse", numpy("sparse", "put(a.T)", cells)),
        job("transpose, numeric CSV", "gridflip transpose numbers.csv", bytes, "cat numbers.csv",
            peer("datamash -t , transpose < numbers.csv"),
            numpy("", "np.savetxt(sys.stdout, np.loadtxt('numbers.csv', np.uint8, delimiter=',').T, '%d', ',')")),
        job("paste", "gridpaste dense dense", cells, "cat dense dense", peer("paste -d '' dense dense", cells)),
        job("scale", "gridpaste --scale 2 dense", cells, "cat dense dense dense dense", numpy("dense", "put(a.repeat(2, 1).repeat(2, 0))", cells)),
        job("mirror", "gridflip lr sparse", cells, "cat sparse", numpy("sparse", "put(a[:, ::-1])", cells)),
        job("cut", "gridcut --cols 100..9099 sparse", cells, "cat sparse", peer("cut -c 101-9100 sparse", cells),
            peer("awk '{ print substr($0, 101, 9000) }' sparse", cells),
            numpy("sparse", "put(a[:, 100:9100])", cells)),
        job("locate, PGM", "gridfind 70 sparse.pgm", pairs(0, 3), "wc -l sparse.pgm", peer("pamfind -target=70 sparse.pgm", after_header)),
        job("transpose, PGM", "gridflip transpose sparse.pgm", cells, "cat sparse.pgm", peer("pamflip -xy sparse.pgm", cells)),
        job("mirror, PGM", "gridflip lr sparse.pgm", cells, "cat sparse.pgm", peer("pamflip -lr sparse.pgm", cells)),
        job("cut, PGM", "gridcut --cols 100..9099 sparse.pgm", cells, "cat sparse.pgm", peer("pamcut -left 100 -right 9099 sparse.pgm", cells)),
        job("paste, PGM", "gridpaste dense.pgm dense.pgm", cells, "cat dense.pgm dense.pgm", peer("pamcat -lr dense.pgm dense.pgm", cells)),
        job("scale, PGM", "gridpaste --scale 2 dense.pgm", cells, "cat" + " dense.pgm" * 4, peer("pamenlarge 2 dense.pgm", cells)),
        job("count regions", "gridregions -c --on '#' dense", numbers, "wc -l dense",
            numpy("dense", "print(ndimage.label(a == 35)[1])", numbers, "scipy")),
        job("check the legend", "gridcheck --allow .FOE sparse", bytes, "wc -l sparse", peer("rg '[^.FOE]' sparse"),
            peer("grep '[^.FOE]' sparse"), peer("tr -d '.FOE\\n' < sparse")),
        job("compare", "griddiff sparse changed", pairs(), "wc -l sparse changed", peer("cmp -l sparse changed", offsets(1, 3))),
    ]
