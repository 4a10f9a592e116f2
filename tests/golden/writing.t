$ printf '\n%%one\nab\n%%two\ncd\n%%end\n' > notes
$ gridflip lr --comment % notes

%one
ba
%two
dc
%end
$ gridflip tb --comment % notes

%one
%two
cd
ab
%end
$ gridcut --rows 1 --pad 1 --comment % notes

%one
....
%two
.cd.
....
%end
$ gridsub 'a/c' 'x/y' --comment % notes

%one
xb
%two
yd
%end
$ printf 'T\nab\n' > t; gridflip lr --skip 1 t t
T
ba

T
ba
$ gridflip none --from json --to csv --inline '[["=1+1", "-5", "+x", "@", "a;b", " c"]]'
'=1+1,-5,'+x,@,"a;b"," c"
$ gridflip none --from json --inline '[[1, -2]] [["007", 1]]' --split
[[1, -2]]
[["007", 1]]
$ gridflip lr -d ' ' --ragged --inline 'a b\nc'
b a
gridflip: --inline:1: the word '' is empty, or missing from a short row, and would not read back; choose another with --fill if it stands for a missing cell, or use --to csv
$ echo $?
2
$ gridflip lr -d , --ragged --inline 'a,b\nc'
b,a
,c
$ gridsub -d , a 'x\,y' --inline 'b\na'
b
"x,y"
$ gridflip none -d , --to text --inline 'a,bc'
gridflip: --inline:1: the word 'bc' is not one character; use --to csv or --to json
$ echo $?
2
$ gridflip none -d , --to text --fill . --inline 'a,'
a.
$ printf '\314\201a\n' | gridflip lr
gridflip: -:1: the cells 'a' and '́' would join when read back; use --to csv
$ echo $?
2
$ gridflip none --to sokoban --inline '#P#'
gridflip: --inline:1: 'P' could make its row a note in this format; use --to text
$ echo $?
2
$ gridflip none --to movingai --ragged --inline 'ab\nc'
type octile
height 2
width 2
map
ab
gridflip: --inline:1: a MovingAI map cannot have short rows; fill them with gridcut --pad 0
$ echo $?
2
$ gridcut --ragged --rows 1 --inline 'a\n\nb'
$ printf 'A\t\n' > 'a"b'; damier-decode --split -H --to json 'a"b'
{"row": 0, "col": 0, "symbol": "A", "board": 1, "file": "a\"b"}
{"row": 0, "col": 1, "symbol": "\t", "board": 1, "file": "a\"b"}
{"rows": 1, "cols": 2, "empty": "."}
$ printf '\047"\033\\\n' | damier-decode --to python
(1, 4, {(0, 0): "'", (0, 1): '"', (0, 2): '\x1b', (0, 3): '\\'})
$ gridregions --header --xy --base 1 --on A --inline '..A'
col	row	symbol	area	perimeter	left	top	rows	cols	enclosed
3	1	A	1	4	3	1	1	1	0
$ gridfind -c --header --split -H A < /dev/null
count	board	file
0	0	-
$ echo $?
1
$ gridfind -l -0 a t notes --ragged | tr '\0' '|'; echo
t|notes|
$ gridfind -H --show --split A --inline 'A.\n\n..\n\n.A'
--inline, board 1:
A.

--inline, board 3:
.A
$ gridgen random 2x8 --seed 18446744073709551615 --symbols abc --weights 0.5,0,1.5
cccccccc
cccccacc
$ printf '[["\\udcff\\udcfea"]]' | gridflip none --from json --to tsv | gridflip none --from tsv --bytes --to json
[["\udcff\udcfea"]]
$ printf '#N Hook\nx = 2, y = 1\n2o!\n' > hook.rle; gridflip none --to rle hook.rle; gridflip none --to life hook.rle
#N Hook
x = 2, y = 1, rule = B3/S23
2o!
OO
$ printf 'sep=;\n# plate\na;b\n' > sep.csv; gridflip lr --comment '#' --to csv sep.csv; gridflip lr --comment '#' --to tsv sep.csv
sep=,
# plate
b,a
b	a
$ gridflip lr --comment '#' --to csv sep.csv sep.csv
sep=,
# plate
b,a
# plate
b,a
$ printf '\nMenu, May\nname;"a;b";price, net\n\ntea;x;1,5\n' | gridflip none --from csv --skip 2 --to csv

Menu, May
name,"a;b","price, net"

tea,x,"1,5"
$ printf 'Menu; May\ntea,1\n' | gridflip none --from csv --skip 1 --to csv; printf 'a|b\n1|2\n' | gridflip none --from csv -d '|' --skip 1 --to csv
Menu; May
tea,1
a,b
1,2
$ printf 'Menu\n\n|a|\n|-|\n' > menu.md; gridflip none --from markdown --to markdown menu.md; gridcut --board 1.. --from markdown menu.md
Menu

| a   |
| --- |
| a   |
| --- |
$ printf 'Title\nab\n' > titled; rr-render --onto titled --skip 1 --to text 0,0:X; gridcut --skip 1 --to text --cols 1 titled
Title
Xb
Title
b
