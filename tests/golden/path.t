$ printf '; title\n#####\n#S#E#\n#...#\n#####\n' > maze; gridpath --comment ';' -s S -g E --mark o maze
; title
#####
#S#E#
#ooo#
#####
$ gridpath --skip 1 -s S --within 2 --mark o --to json maze
[["#", "#", "#", "#", "#"], ["#", "S", "#", "E", "#"], ["#", "o", "o", ".", "#"], ["#", "#", "#", "#", "#"]]
$ gridpath --skip 1 -s S --farthest --header --xy --base 1 maze
col	row	symbol	distance
4	2	E	4
$ gridgen fill 3 | gridpath -s 0,0 --octile --within 1.41421356 --to json
{"row": 0, "col": 0, "symbol": ".", "distance": 0.00000000}
{"row": 0, "col": 1, "symbol": ".", "distance": 1.00000000}
{"row": 1, "col": 0, "symbol": ".", "distance": 1.00000000}
{"row": 1, "col": 1, "symbol": ".", "distance": 1.41421356}
$ printf 'S.E\n\nS#E\n\nS..\n' | gridpath --split -s S -g E --length
gridpath: -:5: the board has no 'E' for --goal; name a cell that it has, or ROW,COL
2	1
\N	2
$ echo $?
2
$ gridpath -s S -g E --length </dev/null
\N
$ echo $?
1
$ gridpath --skip 1 -s 0,0 maze
gridpath: maze:2: --start 0,0 is on a wall; give an open cell, or change the walls with --walls
$ echo $?
2
$ gridpath --skip 1 -s S -g 4,0 maze
gridpath: maze:2: --goal 4,0 is outside the 4x5 board, which reaches from 0,0 to 3,4; give a cell of the board
$ echo $?
2
$ printf '1,2.5,1\n' | gridpath --from csv -s 0,0 -g 0,2 --weighted --length
gridpath: -:1: '2.5' at 0,1 is no whole number from 0; give it a --cost, or name it in --walls
$ echo $?
2
$ gridpath -s S -g E --cost '.=18446744073709551615' --length --inline 'S..E'
gridpath: --inline:1: the distance to 0,3 reaches the limit of 2^64 - 1; use smaller costs
$ echo $?
2
$ gridpath -s S --cost '.=-1' --inline S
gridpath: --cost: '.=-1' is not SET=N; write it like '~=5', with a whole number from 0, below 2^64
$ echo $?
2
$ gridpath -s S --octile --diagonal --inline S
gridpath: --octile and --diagonal do not go together; choose one
$ echo $?
2
$ gridpath -s S --octile --weighted --inline S
gridpath: --octile and --weighted do not go together; choose one
$ echo $?
2
$ gridpath -s S -g E --farthest --inline SE
gridpath: --goal and --farthest do not go together; choose one
$ echo $?
2
$ gridpath -s S --length --inline S
gridpath: --length works only with --goal, --farthest or --pairs; add that, or leave it out
$ echo $?
2
$ gridpath --inline S
gridpath: there is no start; give --start PLACE, or --pairs FILE
$ echo $?
2
$ printf 'type octile\nheight 2\nwidth 3\nmap\n..T\n...\n' > m.map
$ printf '\357\273\277version 1.0\r\n\r\n0 my map.map 3 2 0 0 2 1 2.41\r\n0 m 3 2 0 0 2 0 0\r\n' | gridpath --pairs - --base 1 m.map
1	1	.	2.41421356	2	3
1	1	.	\N	1	3
$ printf 'version 1\n0 m 2 3 0 0 1 1 1\n' | gridpath --pairs - m.map
gridpath: -:2: the scenario is for a map 2 wide and 3 high, but this is 3 by 2; give the map that it names
$ echo $?
2
$ printf 'version 1\n0 m 3 2 0 0 1 1\n' | gridpath --pairs - m.map
gridpath: -:2: '0 m 3 2 0 0 1 1' is not a line of a scenario; it needs bucket, map, width, height, x, y, x, y and length
$ echo $?
2
$ printf '1,1,3,2\n' | gridpath --pairs - --xy --base 1 --straight m.map
1	1	.	3	3	2
$ printf '0 0 0 2\n' | gridpath --pairs - --length m.map
\N
$ echo $?
1
$ printf '0 0 1 1\n0 0 2 0\n' | gridpath --pairs - m.map
gridpath: -:2: 2,0 is outside the 2x3 board, which reaches from 0,0 to 1,2; give cells of the board
$ echo $?
2
$ printf '0 0 1\n' | gridpath --pairs - m.map
gridpath: -:1: '0 0 1' is not a pair of places; write ROW COL ROW COL, with no line of names
$ echo $?
2
