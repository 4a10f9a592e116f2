$ printf 'abcd\nefgh\nijkl\n' > b; gridcut --cols 3,0..1 --rows 1 --rows 0 b; gridcut --cols 2..,0 --rows -1,0,0 b; gridcut --cols '9, 1' --rows 0,2,7 b; gridcut --base 1 --cols 1 --cols 3 b
hef
dab
kli
cda
cda
b
j
ac
eg
ik
$ gridcut --cols 3,0 --fill _ --ragged --inline 'abcd\nef\n'; gridcut --cols 3,0 --fill _ --ragged --inline 'ef\nabcd\n'; gridcut --cols 9,7 b; gridcut --rows 9,7 b
da
_e
_e
da
$ gridcut --cols 3,1,0 --box 1,1,2,2 b; gridcut --cols 3,0 --rows 2,0 --pad 1 b; gridcut --cols 3,1,0 --step 1x2 b; gridcut --address chess --cols d,a --rows 1,3 b
fe
ji
....
.li.
.da.
....
da
he
li
li
da
$ printf ',dish,"a,b",price\nx,tea,1,2\ny,jam,3,4\n' > menu.csv; gridcut --cols price,0..1 --rows y,x menu.csv; gridcut --cols a,b menu.csv; gridcut --cols 'price, a\,b' --tiles 2x1 menu.csv
,price,dish,"a,b"
y,4,jam,3
x,2,tea,1
,"a,b"
x,1
y,3
,price
x,2
y,4

,"a,b"
x,1
y,3
$ gridcut --cols price,cost menu.csv; gridcut --cols 0,2 menu.csv; gridcut --cols 0,,1 b; gridcut --cols price,dish --box x,dish,1,1 menu.csv; printf ',1,2\nA,x,y\n' | gridcut --cols 2,0
gridcut: menu.csv:2: --cols: no column has the label 'cost'; check its spelling, or count with --no-labels
gridcut: menu.csv:2: --cols: no column has the label '0'; check its spelling, or count with --no-labels
gridcut: --cols: '' is not a range; write N, N..M, N.. or ..M, in numbers
gridcut: --box goes by names, and a list of rows or columns moves those; cut the box first, and pipe it to a second gridcut
gridcut: -:2: --cols: no column has the label '0'; check its spelling, or count with --no-labels
$ echo $?
2
$ printf 'ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n7 8 9\n' > r.asc; gridcut --cols 2,0 r.asc; gridcut --cols 2,0 --to csv r.asc; gridcut --cols 1,2 r.asc | grep xll
gridcut: r.asc:6: a raster's corner and cell size cannot place rows or columns that are not one range; keep one range, thin it out with --step, or use --to csv
9,7
xllcorner 1
$ printf '#CXRLE Pos=5,5\nx = 3, y = 1\n2ob!\n' > p.rle; gridcut --cols 2,0 p.rle; sed 1d p.rle | gridcut --cols 2,0
gridcut: p.rle:2: the pattern's position cannot place rows or columns that are not one range; keep one range, or use --to life
x = 2, y = 1
bo!
$ printf '3 4\nabcd\n;two\nefgh\n;three\nijkl\n' > notes; gridcut --comment ';' --rows 0,2 --cols 0,2,3 notes; gridcut --comment ';' --rows 2,0 notes
2 3
acd
;three
ikl
2 4
;two
;three
ijkl
abcd
$ printf '|a|b|c|\n|:-|-|-:|\n|1|2|3|\n' | gridcut --cols 2,0; printf '\033[31ma\033[0mb\033[32mc\033[0m\n' | gridcut --cols 2,0 | tr '\033' E; yes abc | gridcut --rows 1,0 --cols 2,0
|   c | a   |
| --: | :-- |
|   3 | 1   |
E[32mcE[0mE[31maE[0m
ca
ca
