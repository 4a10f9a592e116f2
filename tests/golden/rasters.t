$ printf 'P4\n9 2\n\200\200\100\000' > bits; gridflip lr bits | od -An -tx1; gridflip none --to text bits
 50 34 0a 39 20 32 0a 80 80 01 00
#.......#
.#.......
$ printf 'P2\n# top\n2 2\n9\n1 # one\n2\n3 4\n# end\n' | gridflip tb
P2
# top
2 2
9
# one
3 4
1 2
# end
$ printf 'P3 1 1 255 1 2 3\n' | gridcut --pad 1 --step 2x1; gridgen fill 1x40 --symbols 255 --to tsv | gridflip none --from tsv --to pnm | head -n 3
P3
3 2
255
255 255 255 255 255 255 255 255 255
255 255 255 255 255 255 255 255 255
P5
40 1
255
$ printf 'P5\r\n2 1\r\n255\r\nab' | gridflip none --to csv
97,98
$ printf '1,256\n' | gridflip none --from csv --to pnm | od -An -tx1; printf '1,#ff0000\n' | gridflip none --from csv --to pnm
gridflip: -:1: with '#ff0000', the cells are not all # and ., numbers to 65535, or #rrggbb; for a picture of any board, use gridview --png
 50 35 0a 32 20 31 0a 36 35 35 33 35 0a 00 01 01
 00
$ echo $?
2
$ printf 'P5 2 1 9 \001\012' | gridfind 1; printf 'P2 2 1 9\n1 x\n' | gridfind 7; printf 'P2 1 1 9\n1 2\n' | gridfind 7
gridfind: -:1: 10 at 0,1 is over the maximum of 9; mend it, or the header
gridfind: -:2: 'x' is where a number should be; mend the picture
gridfind: -:2: the data goes on after the picture's last row; mend the size in its header
$ echo $?
2
$ printf 'P6 1 1 15 abc' | gridfind x; printf 'P1 1 1 1\nP1 1 1 0\n' | gridfind -c .; printf 'P1 1 1 1\nP2 1 1 9 0\n' | gridfind --split -c .
gridfind: -:1: 99 at 0,0 is over the maximum of 15; mend it, or the header
gridfind: -:2: a second picture starts here; use --split to read each as a board
gridfind: -:2: this picture is of another kind than the first, a bitmap of # and .; give each a file of its own with pamsplit
0
0	1
$ echo $?
2
$ printf 'P2 1 1 9 1\n' > nine; printf 'P2 1 1 8 1\n' | gridpaste nine -; gridpaste --gap 1 nine nine
gridpaste: a grey picture with the maximum 8 cannot be joined to a grey picture with the maximum 9; make them alike with pamdepth, or with ppmtoppm
P2
3 1
9
1 9 1
$ printf 'ncols        3\nnrows        2\nxllcenter    0.5\nyllcenter    1.0\ndx           1.0\ndy           2\n1 2\n3 4 5 6\n' > dem; gridflip cw dem; gridpaste --scale 1x2 dem
ncols        2
nrows        3
xllcenter    1
yllcenter    0.5
dx           2
dy           1
4 1
5 2
6 3
ncols        6
nrows        2
xllcenter    0.25
yllcenter    1.0
dx           0.5
dy           2
1 1 2 2 3 3
4 4 5 5 6 6
$ gridcut --pad 1 --rows 0 --cols 0 dem; gridsub 1 -9999 dem | gridcut --pad 1
gridcut: -:7: the raster needs a no-data, but has -9999 as a value; give its header a NODATA_value, or name a number with --fill
ncols        3
nrows        3
xllcenter    -0.5
yllcenter    1.0
dx           1.0
dy           2
NODATA_value -9999
-9999 -9999 -9999
-9999 1 -9999
-9999 -9999 -9999
$ echo $?
2
$ gridpaste --across 1 dem dem | head -n 4; sed 's/^dy.*/dy 3/' dem | gridpaste dem -
gridpaste: rasters with unlike cell sizes cannot be joined; resample one with gdal_translate -tr
ncols        3
nrows        4
xllcenter    0.5
yllcenter    -3
$ echo $?
2
$ (cat dem; echo 7) | gridfind -c 1; sed '/^dx/d' dem | gridfind 1; sed 's/0\.5/0,5/' dem | gridfind 1; sed 's/ 6/ 6,5/' dem | gridfind -c 1
gridfind: -:9: the values go on, but nrows 2 and ncols 3 make 6; mend the header or the values
gridfind: -:1: the raster's header is not whole; it needs ncols, nrows, xllcorner, yllcorner and cellsize; or use --from text
0	0	1
1
$ printf 'ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nnodata_value -1.0\n-1 -2 5\n' > holes; gridfind ..0 holes; damier-decode --no-size holes; gridview holes
0	1	-2
0	1	-2
0	2	5
holes: 1x3
  0  1  2
0 -1 -2 5
from -2 to 5
counts: -1 ×1
$ gridsub 5 x holes >/dev/null
gridsub: holes:7: 'x' is no number, and a raster has only those; make it one with gridsub, or use --to csv
$ echo $?
2
$ printf 'P2 3 2 15\n0 1 2\n15 4 5\n' | gridflip cw; printf 'P4 3 2\n\240\100' | gridcut --cols 1..2 | od -An -tx1
P2
2 3
15
15 0
4 1
5 2
 50 34 0a 32 20 32 0a 40 80
$ printf 'ncols 3\nnrows 2\nxllcenter 100\nyllcenter 200\ndx 10\ndy 2\nNODATA_value nan\n1 2 3\n4 nan 6\n' | gridcut --box 0,1,1,2
ncols 2
nrows 1
xllcenter 110
yllcenter 202
dx 10
dy 2
NODATA_value nan
2 3
$ cat nine nine > two; gridcut --rows 0 --in-place two; cmp -s nine two || echo kept
gridcut: two:2: a second picture starts here; use --split to read each as a board
kept
$ sed 's/-1\.0/-3.40282346639e+038/; s/^-1 /-3.402823e+038 /' holes | gridfind ..0; sed '/nodata/d' holes | gridpaste holes -
gridpaste: rasters with unlike NODATA_values cannot be joined; give each header the same line
0	1	-2
$ echo $?
2
$ gridcut --empty 1..9 --pad 1 --to csv holes; rr-render 1x2 0,0:5 --to asc | tail -n 2; rr-render --onto nine 0,0:X
rr-render: 'X' is no pixel of this picture; give a cell such as '0'
-1.0,-1.0,-1.0,-1.0,-1.0
-1.0,-1,-2,5,-1.0
-1.0,-1.0,-1.0,-1.0,-1.0
NODATA_value -9999
5 -9999
$ echo $?
2
$ printf 'P5 2 1 255\nAB#C' | gridfind 7; printf 'P3 1 1 255 1 # r\n2 3' | gridflip none --to csv; printf 'P2\n1\n1\n9\n1\n' | gridfind -c 1
gridfind: -:2: the data goes on after the picture's last row; mend the size in its header
#010203
1
$ (echo; cat holes) | gridfind 5; (echo 'dx 2'; cat holes) | gridfind 5; gridfind --from asc --skip 1 5 holes
gridfind: -:6: 'cellsize 1' says again what an earlier line says; remove one
gridfind: holes:2: the raster's header is not whole; it needs ncols, nrows, xllcorner, yllcorner and cellsize; or use --from text
0	2	5
$ echo $?
2
$ printf 'ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n1.5 -1 2e3\n' > holes.asc; gridflip none --to json holes.asc
[[1.5, -1, 2e3]]
$ sed 's/-1/-9999/' holes.asc > usual.asc; gridpaste holes.asc usual.asc
gridpaste: rasters with unlike NODATA_values cannot be joined; change one's no-data, in its cells with gridsub and then in its header
$ echo $?
2
$ gridsub -- -1 -9999 holes.asc | sed '6s/-1/-9999/' | gridpaste - usual.asc | tail -n 2
NODATA_value -9999
1.5 -9999 2e3 1.5 -9999 2e3
$ printf 'P4\n8 1\r\n' | gridflip none --to text; printf 'P4\r\n8 1\r\n\n' | gridflip none --to text
....#.#.
....#.#.
$ printf '0.,1.,2.\n' | gridview --from csv --numeric --palette 1..2=red
-: 1x3
  0  1  2
0 0. 1. 2.
counts: 0. ×1   1. ×1   2. ×1
$ printf '0.,1.\n' | gridview --from csv --numeric --palette 1=red --color always | grep -c '48;5;196m.*1\. '
2
$ printf '1,2,300,4,500\n' | gridcut --from csv --tiles 1x2 --to pnm | wc -c
45
$ printf '1,2,3,\n' | gridcut --from csv --tiles 1x2 --to asc | grep -c ncols
2
$ printf '1,2,3,4\n' | gridcut --from csv --tiles 1x2 --to asc | gridpaste --split --to csv
1,2,3,4
$ printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value nan\n 1.5 nan\n 2.5 -nan\n' > nan.asc; gridflip lr nan.asc | tail -n 2
 nan 1.5
-nan 2.5
$ gridfind -c nan nan.asc; gridcheck --allow 0..9,NaN nan.asc; gridsub nan 0 nan.asc | tail -n 2; sed 's/-nan/nan/' nan.asc | griddiff -c nan.asc -
2
1.5 0
2.5 0
0
$ gridcheck --allow 0,255 --strict --inline 'P2\n2 1\n255\n0 0'
$ gridregions -c --on 1..2 --from csv --inline 1,2
1
$ dem() { printf 'ncols %s\nnrows %s\nxllcorner -0.3\nyllcorner 0.7\ncellsize 0.1\n' $1 $2; printf "$3"; }
> dem 4 3 '1 2 3 nan\n4 nan nan nan\n5 6 7 8.5\n' > frac.asc; dem 2 1 '1 2\n' > whole.asc; dem 2 1 ' nan 2\n' > odd.asc; dem 1 1 '0.5\n' > half.asc
> dem 6 1 'NODATA_value null\n.5 4. +2 1,5 null -3.4028235e38\n\032' > spelt.asc; dem 2 1 '1 2\032' > dos.asc
$ gridcut --rows 0..1 --cols 1.. frac.asc
ncols 3
nrows 2
xllcorner -0.2
yllcorner 0.8
cellsize 0.1
2 3.0 nan
nan nan nan
$ gridcut --rows 1 --cols 3 frac.asc | tee void.asc; gridfind -c nan void.asc
ncols 1
nrows 1
xllcorner 0
yllcorner 0.8
cellsize 0.1
 nan.0
1
$ gridsub 8.5 8 frac.asc | tail -n 1; gridcut --tiles 2 frac.asc | grep -v '^[nxyc][a-z][a-mo-z]'
5 6 7 8.0
1 2
4.0 nan
3.0 nan
nan nan
5 6.0
7 8.5
$ gridflip lr whole.asc | tail -n 1; gridflip lr odd.asc | tail -n 1; gridsub 2 nan whole.asc | tail -n 1
2 1
2 nan
1.0 nan
$ gridpaste --clip --at 0,5 --onto whole.asc half.asc | tail -n 1; echo '[[nan, 3]]' | gridflip lr --to asc | tail -n 1
1 2.0
3.0 nan
$ gridflip none --to json spelt.asc; gridflip none --to python spelt.asc; gridflip lr spelt.asc | tail -n 2
[[0.5, 4.0, 2, 1.5, null, -3.4028235e38]]
[[0.5, 4.0, 2, 1.5, None, -3.4028235e38]]
NODATA_value null
-3.4028235e38 null 1,5 +2 4. .5
$ gridfind -e 1..2 spelt.asc; gridfind 1,5 spelt.asc; gridfind -c -e -inf..inf spelt.asc; damier-decode spelt.asc | tail -n 2; gridfind 2 dos.asc
0	2	+2
0	3	1,5
0	3	1,5
4
0	3	1,5
#size 1 6 null
0	1	2
$ printf 'ncols 2\nnrows 1\nxllcenter 0,5\nyllcenter 0,1\ncellsize 0,1\n1,5 2,5\n' | gridcut --cols 1 | gridpaste --scale 2
ncols 2
nrows 2
xllcenter 0,575
yllcenter 0,075
cellsize 0,05
2,5 2,5
2,5 2,5
$ DAMIER_RENEW=always gridsub '4,?/5,?' '?,?/,?' frac.asc | tail -n 4
NODATA_value -9999
1 2 3 nan
4 nan nan nan
-9999 6 7 8.5
$ printf 'P1\n3 1\n101 Photo by me\n2027\n' > signed.pbm; gridflip cw --in-place signed.pbm; cat signed.pbm; gridfind -c '#' signed.pbm
P1
1 3
1
0
1
Photo by me
2027
2
$ printf 'P2 2 1 9\n1 2\n3 4\n' | gridfind -c 1; printf 'P2 2 1 9\n1 2.5\n' | gridfind -c 1
gridfind: -:3: the data goes on after the picture's last row; mend the size in its header
gridfind: -:2: the data goes on after the picture's last row; mend the size in its header
1
1
$ echo $?
2
$ printf 'P3 3 1 15 15 0 0 0 0 7 1 8 14\n' > dim.ppm; damier-decode dim.ppm; gridsub '#ff0000' '#00ff11' dim.ppm | gridcut --rows 0 --cols 0 --pad 1
0	0	#ff0000
0	1	#000077
0	2	#1188ee
#size 1 3 #ffffff
P3
3 3
15
15 15 15 15 15 15 15 15 15
15 15 15 0 15 1 15 15 15
15 15 15 15 15 15 15 15 15
$ printf 'P6 2 1 2\n\0\1\2\2\2\2' > raw.ppm; gridflip none --to csv raw.ppm; gridflip lr raw.ppm | od -An -c; printf 'P6 1 1 2\n\0\3\2' | gridfind -c x
gridfind: -:2: 3 at 0,0 is over the maximum of 2; mend it, or the header
#0080ff,#ffffff
   P   6  \n   2       1  \n   2  \n 002 002 002  \0 001 002
$ echo $?
2
$ gridsub '#ff0000' '#010203' dim.ppm > /dev/null; gridpaste dim.ppm raw.ppm
gridsub: dim.ppm:1: '#010203' is no pixel of a colour picture with the maximum 15; raise the maximum with pamdepth, or use --to csv
gridpaste: a colour picture with the maximum 2 cannot be joined to a colour picture with the maximum 15; make them alike with pamdepth, or with ppmtoppm
$ echo $?
2
