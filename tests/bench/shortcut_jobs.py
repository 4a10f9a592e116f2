"""The jobs that a shortcut in the code is there for, as far as no other job covers it. See Shortcuts in README.md."""
from jobs import COLS, Job, cells, count, job, numbers, peer

IDEOGRAPHS = "".join(map(chr, range(0x4E00, 0x4E00 + 3000)))
LETTERS = "abcdefghijklmnopqrstuvwxyz"
ROT13 = LETTERS[13:] + LETTERS[:13]


def inputs(scale: int) -> str:
    """A script that makes the inputs of these jobs."""
    return f"""
        gridgen random {100 * scale}x{COLS} --seed 14 --symbols {IDEOGRAPHS} > chinese
        gridgen random {100 * scale}x{COLS} --seed 15 --symbols {LETTERS} > alphabet
        gridgen random {100 * scale}x{COLS} --seed 16 --symbols "$(seq -s , 0 255)" --to pnm > greys.pgm
        gridgen random {80_000 * scale}x8 --seed 17 --symbols '@$.# ' --weights 1,2,2,1,60 | sed 's/.*/#&#/' |
            awk 'NR % 8 == 1 {{ print "; " ++n "\\n##########" }} {{ print }} NR % 8 == 0 {{ print "##########\\n" }}' > closed.xsb
        seq 0 255 | awk '{{ print $1, 255 - $1 }}' > negative.rules
        printf '%s %s\\n' {" ".join(f"{old} {new}" for old, new in zip(LETTERS, ROT13))} > rot13.rules
    """


def jobs(scale: int) -> list[Job]:
    return [
        count("count, Chinese", IDEOGRAPHS[0], "chinese"),
        job("check a Sokoban collection", "gridcheck -q --enclosed @ closed.xsb", numbers, "wc -l closed.xsb"),
        job("transpose, 256 greys", "gridflip transpose greys.pgm", cells, "cat greys.pgm", peer("pamflip -xy greys.pgm", cells)),
        job("replace 256 greys", "gridsub --rule-file negative.rules greys.pgm", cells, "cat greys.pgm", peer("pnminvert greys.pgm", cells)),
        job("replace 26 letters", "gridsub --rule-file rot13.rules alphabet", bytes, "cat alphabet", peer(f"tr {LETTERS} {ROT13} < alphabet")),
    ]
