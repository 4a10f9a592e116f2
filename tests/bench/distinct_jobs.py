"""The jobs on cells that seldom repeat: measurements and a photograph. Run as a program, it makes their inputs."""
import random
import shlex
import subprocess
import sys

from jobs import Job, job, numbers, numpy, peer

FLOAT_COLS = 2000
PHOTO_COLS = 4000
HEADER_LINES = 5


def inputs(scale: int) -> str:
    """A script that makes the inputs of these jobs."""
    return shlex.join([sys.executable, "-B", __file__, str(scale)]) + "\n"


def write_floats(rows: int) -> None:
    """Heights from 0 to 2000 with three decimals, as a table and as a raster."""
    rng = random.Random(18)
    table = "".join(",".join(f"{rng.uniform(0, 2000):.3f}" for _ in range(FLOAT_COLS)) + "\n" for _ in range(rows))
    with open("floats.csv", "w") as csv, open("floats.asc", "w") as raster:
        csv.write(table)
        raster.write(f"ncols {FLOAT_COLS}\nnrows {rows}\nxllcorner 0\nyllcorner 0\ncellsize 10\n" + table.replace(",", " "))


def write_photograph(rows: int) -> None:
    """Patches whose colour drifts across and down the picture, under the noise of a sensor."""
    rng, patch = random.Random(19), 50
    noisy = [bytes(level + noise % 32 for noise in range(256)) for level in range(224)]
    with open("photo.ppm", "wb") as picture:
        picture.write(b"P6\n%d %d\n255\n" % (PHOTO_COLS, rows))
        for row in range(rows):
            pixels = bytearray(3 * PHOTO_COLS)
            for col in range(0, PHOTO_COLS, patch):
                levels = (224 * col // PHOTO_COLS, 224 * row // rows, (row + col) // 8 % 224)
                for channel, level in enumerate(levels):
                    pixels[3 * col + channel:3 * (col + patch):3] = rng.randbytes(patch).translate(noisy[level])
            picture.write(pixels)


def heights(raster: bytes) -> list[float]:
    """GDAL writes the nearest number in single precision, with 20 digits."""
    return [round(float(value), 3) for line in raster.splitlines()[HEADER_LINES:] for value in line.split()]


def pixels_of_png(png: bytes) -> bytes:
    return subprocess.run(["pngtopam"], input=png, capture_output=True, check=True).stdout


def jobs(scale: int) -> list[Job]:
    def photo_job(title: str, ours: str, netpbm: str) -> Job:
        return job(f"{title}, photograph", f"{ours} photo.ppm", bytes, "cat photo.ppm", peer(f"{netpbm} photo.ppm"))

    count_high = f"NR > {HEADER_LINES} {{ for (i = 1; i <= NF; i++) n += $i >= 1200 }} END {{ print n }}"
    window = f"-srcwin 500 0 1000 {200 * scale}"
    return [
        job("transpose, floats", "gridflip transpose floats.csv", bytes, "cat floats.csv", peer("datamash -t , transpose < floats.csv")),
        job("cut, floats", "gridcut --cols 500..1499 floats.csv", bytes, "cat floats.csv", peer("cut -d , -f 501-1500 floats.csv")),
        job("cut, raster of floats", "gridcut --cols 500..1499 floats.asc", heights, "cat floats.asc",
            peer(f"gdal_translate -q -of AAIGrid {window} floats.asc /vsistdout/", heights)),
        job("count a range, raster of floats", "gridfind -c 1200.. floats.asc", numbers, "wc -l floats.asc",
            peer(f"awk '{count_high}' floats.asc", numbers),
            numpy("", f"print(np.count_nonzero(np.loadtxt('floats.asc', skiprows={HEADER_LINES}) >= 1200))", numbers)),
        photo_job("turn", "gridflip cw", "pamflip -cw"),
        photo_job("mirror", "gridflip lr", "pamflip -lr"),
        photo_job("cut", "gridcut --cols 1000..2999", "pamcut -left 1000 -width 2000"),
        photo_job("replace a colour", "gridsub '#808080' '#ff0000'", "ppmchange '#808080' '#ff0000'"),
        job("write a PNG, photograph", "gridview --png - --scale 1 photo.ppm", pixels_of_png, "cat photo.ppm",
            peer("pamtopng photo.ppm", pixels_of_png),
            peer("gdal_translate -q -of PNG photo.ppm /vsistdout/", pixels_of_png)),
    ]


if __name__ == "__main__":
    write_floats(200 * int(sys.argv[1]))
    write_photograph(300 * int(sys.argv[1]))
