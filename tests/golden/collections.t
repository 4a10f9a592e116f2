$ printf '; A\r\n5#\r\n#pb.#\r\n\r\n; B\r\n3-\r\n#@$.#  \r\nAuthor: x\r\n\r\n#.$@#' > pack.xsb; gridflip lr --in-place --board 3 pack.xsb; tr '\r' '<' < pack.xsb; echo
; A<
5#<
#pb.#<
<
; B<
3-<
#@$.#  <
Author: x<
<
#@$.#
$ gridsub --board 1 @ + pack.xsb | head -n 3; gridsub --board 2.. -c @ + pack.xsb
; A
#####
#+$.#
1	1	2
1	1	3
$ printf '#C one\nx=1,y=1\n#C in\n o!\n#CXRLE Pos=1,1\nx=2,y=1\nob!\nx=1,  y=1\no!\n' | gridflip lr --split --board 2
#C one
x=1,y=1
#C in
 o!
#CXRLE Pos=1,1
x = 2, y = 1
bo!
x=1,  y=1
o!
$ printf '[[1,2]]\n[[3,4]]\n' | gridflip lr --split --board 2
[[1, 2]]
[[4, 3]]
$ printf '|a|\n|-|\n\n|b|c|\n|-|-|\n\n|d|\n|-|\n' | gridflip lr --from markdown --board 2
|a|
|-|

| c   | b   |
| --- | --- |

|d|
|-|
$ printf 'T1\n"a",b\n\nT2\n"c",d\n' | gridflip lr --from csv --split --skip 1 --board 2
T1
"a",b

T2
d,c
$ gridflip lr --board 0 pack.xsb; gridflip lr --board 1 --to text pack.xsb; gridflip lr --board 9 pack.xsb >/dev/null
gridflip: --board: boards count from 1, and not from the end; give numbers from 1
gridflip: --board and --to do not go together; choose one
gridflip: pack.xsb: --board leaves nothing, as the input has 3 boards; ask for one of those
$ echo $?
2
$ printf '; A\n#@$#\n\n; B\n#$$@#\n; by x\n\n; C\n#$@#\n' > one.xsb; printf '; D\n#@-$#\n\n; E\n#$ @#\n' > two.xsb; gridcut --unique one.xsb two.xsb
; A
#@$#

; B
#$$@#
; by x

; D
#@-$#
$ gridcut --expect '$=1' --expect '#=2' --board 2.. one.xsb; gridcut --expect '$=1' --to json one.xsb; gridcut --unique /dev/null
; C
#$@#
[["#", "@", "$", "#"]]
[["#", "$", "@", "#"]]
$ echo $?
1
$ printf '[[10, 2]]\n[["2"], ["10"]]\n[[1, 2]]\n' | gridcut --split --unique
[[10, 2]]
[[1, 2]]
$ printf 'ab\nc\n' > key; printf 'ab\nC\n' > ann; griddiff key ann key; griddiff -ci --header key ann ann 2>/dev/null
1	0	C	c	ann
count	file
0	ann
0	ann
$ echo '[[1, 2' > broken.json; griddiff -c broken.json key key key
griddiff: broken.json:1: the JSON ends where a cell or ']' should follow; check that the file is whole
$ echo $?
2
$ printf 'x = 3, y = 3\n3o$o$bo!\n' | gridsub --life header --cycle --to json
{"start": 0, "period": 4, "drow": -1, "dcol": -1}
$ printf 'h,i\r\n"a\nb",c\r\n\r\nd,e\r\n' > excel.csv; gridsub --split --board 2 --in-place d X excel.csv; tr '\r' '<' < excel.csv
h,i<
"a
b",c<
<
X,e<
$ printf '"a\r\nb",c\r\n\r\nd,e\r\n' | gridflip lr --from csv --split --board 2 | tr '\r' '<'
"a<
b",c

e,d
$ printf 'ab\n\ncd\n' > f1; printf 'ef\n\ngh\n' > f2; gridflip lr --split --board 1 f1 f2 | tr '\n' /; gridflip lr --split --board 2 f1 f2 | tr '\n' /; echo
ba//cd//fe//gh/ab//dc//ef//hg/
$ printf 'k1/2\n1K/2\n' > two.fen; gridflip lr --board 1 two.fen two.fen
1k/2
1K/2
1k/2
1K/2
$ printf 'X O .\n. . .\n' > spaced; echo '1, 2' | gridgame --onto spaced -d ' ' --mark XX; echo
X O .
. . .
Enter a coordinate: X O .
. . XX
Enter a coordinate: 
$ echo 'b1' | gridgame --inline ',1,2\nA,,\nB,,x' --labels --address well; echo
,1,2
A,,
B,,x
Enter a coordinate: ,1,2
A,,
B,X,x
Enter a coordinate: 
$ echo '0, 0' | gridgame 1x2 --marks X,O; echo
gridgame: each comma in --marks 'X,O' would be a symbol too; leave the commas out

$ gridgame 3 --ragged
gridgame: an option for reading boards works only with --onto; add that, or leave it out
$ echo $?
2
$ gridgame --from screen --inline ab --marks X木
gridgame: --marks '木' takes two columns; give a narrow character
$ echo $?
2
$ printf 'k2/3/K2 w - - 0 1\nk2/3/K2 b - - 0 1\n2k/3/2K w - - 3 9\n' | gridcut --from fen --unique
k2/3/K2 w - - 0 1
k2/3/K2 b - - 0 1
$ printf 'x=2,y=1\n2o!\nx=1,y=2,rule=b3/s23\no$o!\nx=2,y=1,rule=B36/S23\n2o!\n' | gridcut --split --unique
x = 2, y = 1
2o!
x = 2, y = 1, rule = B36/S23
2o!
$ printf 'P2 1 1 1 1\n' > white.pgm; printf 'P2 1 1 9 1\n' > dark.pgm; gridcut --unique white.pgm white.pgm dark.pgm --to csv
1

1
$ printf ',a,b\nr,1,2\n\n,b,a\nr,2,1\n\n,a,c\nr,1,2\n' | gridcut --labels --split --unique
,a,b
r,1,2

,a,c
r,1,2
$ printf 'a;b\n\n1,5;2\n' > semi.csv; gridflip cw --split --board 1 --in-place semi.csv; gridflip lr --split --board 2 semi.csv
a
b

2;1,5
$ printf 'sep=|\na|b\n\nc|d\n' > bars.csv; gridcut --split --board 2 --in-place bars.csv; cat bars.csv
sep=|
c|d
$ printf '; A\n5#|#pb.#|5#\n\n; B\n#@$$..#\nBy Bo\n\n; C\n#.$@#\n' > three.xsb; gridcut --board 2 --pad 1 --fill '#' --in-place three.xsb; cat three.xsb
; A
5#|#pb.#|5#

; B
#########
##@$$..##
#########
By Bo

; C
#.$@#
$ gridcut --board 1..2 --unique --trim --in-place three.xsb
gridcut: --board with a cut keeps all boards of the file, but --expect and --unique drop some; run one command for the cut, and another for those
$ echo $?
2
$ gridcut --board 2..3 --rows 1 --in-place three.xsb; gridcut --board 3 --rows 1 --in-place three.xsb; grep -c . three.xsb
gridcut: three.xsb: nothing would be left of board 3, so the file is left as it was; take it out of --board, or check the options without --in-place
gridcut: three.xsb: nothing would be left of board 3, so the file is left as it was; take it out of --board, or check the options without --in-place
9
$ gridcut --board 3 --in-place three.xsb; cat three.xsb
; C
#.$@#
$ printf ',a\nA, "x"\nB,y\n\n,b\nA,1\nB,2\n\n,c\nA,"p"\nB,q\n' > plates.csv; gridcut --split --labels --board 2 --rows B --in-place plates.csv; cat plates.csv
,a
A, "x"
B,y

,b
B,2

,c
A,"p"
B,q
$ printf 'ab\ncd\n\nef\ngh\n\nij\nkl\n' > pairs; gridcut --split --board 2 --tiles 1x2 --in-place pairs; gridcut --split --board 1 --address chess --rows 1 --in-place pairs; cat pairs
cd

ef

gh

ij
kl
$ printf '[[1, 2]]\n[[3, 4]]\n[[5, 6]]\n' > many.json; gridcut --split --board 2 --cols 0 --in-place many.json; cat many.json
[[1, 2]]
[[3]]
[[5, 6]]
$ printf '|a|b|\n|-|-|\n\ntext\n\n|c|d|\n|-|-|\n' > two.md; gridcut --from markdown --board 2 --cols 1 --in-place two.md; cat two.md
|a|b|
|-|-|

text

| d   |
| --- |
