$ printf '[[1, "a"]]' > j.json; printf '2,b\n3,c\n' > c.csv; gridpaste j.json c.csv
[[1, "a", 2, "b"], ["", "", 3, "c"]]
$ printf 'x = 1, y = 1\no!\n' > dot.rle; gridpaste dot.rle dot.rle --gap 2
x = 4, y = 1
o2bo!
$ printf 'type octile\nheight 1\nwidth 1\nmap\n.\n' > m; gridpaste m m --gap 1
type octile
height 1
width 3
map
.@.
$ printf '; map\n...\n; middle\n...\n; end\n' > noted; gridpaste --comment ';' --onto noted --at 2,2 --base 1 --inline AB
; map
...
; middle
.AB
; end
$ gridpaste --onto noted --comment ';' --at 1,2 --inline AB
gridpaste: the result's corner 1,3 is outside the 2x3 board, which reaches from 0,0 to 1,2; move it with --at, or use --clip
$ echo $?
2
$ gridpaste --onto noted --comment ';' </dev/null
; map
...
; middle
...
; end
$ gridpaste </dev/null
$ gridpaste --inline A --at 1,1
gridpaste: --at works only with --onto; add that, or leave it out
$ echo $?
2
$ gridpaste --inline A --across 0
gridpaste: --across is 0; give at least 1, which puts each board below the last
$ echo $?
2
$ gridpaste --onto - </dev/null
gridpaste: the board and --onto cannot both come from standard input; name a FILE for one
$ echo $?
2
$ gridpaste m nowhere m
gridpaste: nowhere: No such file or directory; check the name
$ echo $?
2
$ gridpaste m m --gap 18446744073709551615
gridpaste: a side passes the limit of 2^28 (268435456) cells; ask for a smaller board
$ echo $?
2
$ gridpaste --inline AB --times 20000 --scale 20000
gridpaste: a side passes the limit of 2^28 (268435456) cells; ask for a smaller board
$ echo $?
2
$ gridpaste --inline AB --times 10000 --scale 10000 --onto m --at -5,-10000 --clip
type octile
height 1
width 1
map
B
$ printf '; 1\n\n#@$.#\nBy Ann\n\n; 2\n\n#.$@#\nBy Bob\n\n; 3\n\n#@*#\n\n; end\n' > set.xsb; gridcut --board 1,3..4 --keep-notes set.xsb
; 1

#@$.#
By Ann

; 3

#@*#
$ gridcut --board 2 --keep-notes set.xsb
; 2

#.$@#
By Bob
$ gridcut --keep-notes set.xsb
gridcut: --keep-notes works only with --board, --expect or --unique; add that, or leave it out
$ echo $?
2
$ printf 'a\n;b\nb\n;c\nc\n' | gridcut --comment ';' --step 2
a
;c
c
$ gridcut --tiles 1x2 --comment ';' --rows 0 noted
..

.
$ gridgen fill 3x5 --to movingai | gridcut --step 2
type octile
height 2
width 3
map
...
...
$ gridflip canonical --glyphs --inline '>'
gridflip: canonical and --glyphs do not go together; choose one
$ echo $?
2
$ gridregions --empty 0 --inline '110\n220\n002' | cut -f1-4
0	0	1	2
1	0	2	2
2	2	2	1
$ gridregions --empty 0 --largest --cells --inline '110\n220\n002'
0	0	1	1
0	1	1	1
$ gridregions --largest --only-enclosed --on . --inline '......\n######\n#.#..#\n######' | cut -f1-4
2	3	.	2
$ gridregions --largest -c --inline 'ab'
1
$ gridregions --empty 0 --on 1 --inline 1
gridregions: --on and --empty do not go together; choose one
$ echo $?
2
$ printf '#@ $.#\n###\n' > a.xsb; printf '#@-.$#\n###--\n' > b.xsb; griddiff --show a.xsb b.xsb
    a.xsb, board 1   b.xsb, board 1
0 ! #@·$.#         | #@-.$#
       ^^               ^^
1   ###            | ###--
$ echo $?
1
$ printf '#-\n' > c.xsb; griddiff /dev/null c.xsb
0	0	#	\N	1
0	1	-	\N	1
$ echo $?
1
$ printf '#-.\n' > d.xsb; printf '#\n' | griddiff - d.xsb
0	1	-	\N	1
0	2	.	\N	1
$ echo $?
1
