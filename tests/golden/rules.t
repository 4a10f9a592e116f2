$ printf '\357\273\277// swap\r\n\r\n  A  B\r\n\\  _ beside A\r\n' > rules; gridsub --rule-file rules -e 'A x' --inline 'A  B'
B_ B
$ gridsub -e 'A x' --rule-file rules --inline 'A  B'
x_ B
$ printf 'A B\nAB C\n' > sizes; gridsub --rule-file sizes --inline A
gridsub: sizes:2: the replacement is 1x1, but the pattern is 1x2; give both one size, with ? for a cell that stays
$ echo $?
2
$ printf 'A B close C\n' | gridsub --rule-file - --inline A
gridsub: -:1: 'A B close C' is not a rule; write PATTERN REPLACEMENT, then any of near SET=RANGE and beside SET=RANGE, and a space cell as '\ '
$ echo $?
2
$ gridsub -e 'AB BA near A' --inline AB
gridsub: a condition needs a pattern of one cell, and 'AB' is 1x2; draw the neighbours in the pattern, or make it one cell
$ echo $?
2
$ gridsub --rule-file /dev/null --inline AB
AB
$ gridsub A B --near 'A=x' --inline A
gridsub: --near: 'A=x' is not SET=RANGE; write it like '#=3' or '#=2..4', with the lower end first
$ echo $?
2
$ gridsub A B --outside A --inline A
gridsub: --outside works only with --near or --beside; add that, or leave it out
$ echo $?
2
$ gridfind A --near A --outside A --wrap --inline A
gridfind: --outside and --wrap do not go together; choose one
$ echo $?
2
$ gridfind -w AB --beside A --inline AB
gridfind: --beside works only with a CELL; add that, or leave it out
$ echo $?
2
$ gridfind A --beside '=' --near 'A==0..' --to json --inline 'A=\nAA'
{"row": 0, "col": 0, "symbol": "A", "neighbours": 3}
{"row": 1, "col": 1, "symbol": "A", "neighbours": 3}
$ gridfind -v A --near A=2 --cells --inline 'AbA\nccc'
0	1	b
1	1	c
$ printf '0,1,0\n0,1,0\n0,1,0\n' > b.csv; gridsub --life B3/S23 --symbols 1,0 b.csv
0,0,0
1,1,1
0,0,0
$ gridsub --life B3/S23 -c b.csv
gridsub: b.csv:1: the board has no live '#', but other cells; name the live and the dead one with --symbols
$ echo $?
2
$ gridsub --life B3/S23 --symbols 1 b.csv
gridsub: --symbols has 1 cell; name the live cell and then another for the dead, as in '#.' or 1,0
$ echo $?
2
$ printf '!Name: blinker\n***\n' | gridsub --life s23/b3
!Name: blinker
.O.
.O.
.O.
$ printf 'x = 3, y = 1, rule = B3/S23\n3o!\n' > b.rle; gridsub --life b36/s23 --outside . b.rle
x = 3, y = 1, rule = B36/S23
bo!
$ gridsub --life B0/S8 b.rle
gridsub: B0 would fill the endless plane; give it edges with --wrap or --outside
$ echo $?
2
$ gridsub --life B3/S23 --passes 1000000000000 -c --header --to json b.rle
{"passes": 1000000000000, "changed": 4000000000000}
$ gridsub -c '#' . --header b.rle /dev/null
passes	changed	file
0	0	b.rle
0	0	/dev/null
$ gridsub -c A B --in-place b.rle
gridsub: --in-place and -c do not go together; choose one
$ echo $?
2
$ printf '#\n' > m; gridsub -i '#' . m
.
$ gridsub -i 's/#/./' m
gridsub: 's/#/./' is not a PATTERN, but a command of sed; write gridsub A B FILE, with --in-place for sed's -i
$ echo $?
2
$ gridfind -p '[[:digit:][:upper:]_][^[:alnum:]]' --inline '1.a.A._.'
0	0	1	1	2	none
0	4	A	1	2	none
0	6	_	1	2	none
$ gridfind -d , -p '[x,[:digit:],y]' --inline 'x,7,77,y,z'
0	0	x	1	1	none
0	1	7	1	1	none
0	3	y	1	1	none
