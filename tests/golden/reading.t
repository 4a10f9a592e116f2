$ printf '.A\n\nA.\n\nA\n' | gridfind -c A
gridfind: -:2: a blank line or a note stands between rows; use --split if it ends a board, grep . or --comment if it is nothing, or --ragged if it is a row
$ echo $?
2
$ printf '.A \nB. \n' | gridfind -c A
1
$ printf 'a,b,c\n' | gridfind -c a
1
$ printf ',X,O\n' | gridfind -c X
1
$ printf '10 . -2.5\n' | gridfind -c .
1
$ printf ' . . X\n' | gridfind -c X
1
$ printf '[[1, 2]]\n' | gridfind -c 1
1
$ printf 'A\0B\0' | gridfind -c A
gridfind: -:1: the line has a NUL; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ printf '#  # #\n# ## #\n' | gridfind -c '#'
7
$ printf '\351\240X\n' | gridfind X
gridfind: -:1: the line has bytes that are not UTF-8; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ printf '\351\240X\n' | gridfind --bytes -v X --to json
{"row": 0, "col": 0, "symbol": "\udce9"}
{"row": 0, "col": 1, "symbol": "\udca0"}
$ printf '"\\udce9X"]' | sed 's/^/[/' | gridfind --from json --bytes X
0	1	X
$ printf 'ab\nc\n' | gridfind --strict c
gridfind: -:2: this row has 1 cell and the one above has 2; make them equally wide, or leave out --strict
$ echo $?
2
$ printf '\377\376A\0\n\0\0\330' | gridfind A
gridfind: -:2: the UTF-16 text has half a character; save the file again, as UTF-8
$ echo $?
2
$ printf '\377\376\0\0A\0\0\0' | gridfind A
gridfind: -:1: the line has a NUL; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ printf '.e\314\201\342\254\233\n' | gridfind -e é -e "$(printf '\342\254\233\357\270\217')" | cut -f 2
1
2
$ gridfind -i -c -w σé --inline 'ΣÉςé'
3
$ printf 'a; "b;""c"" "\r\n"d\ne";\r\n' | gridflip none --from csv --to json
[["a", "b;\"c\" "], ["d\ne", ""]]
$ printf '"a\nb",c\rd,e\r' | gridflip none --from csv --to json
[["a\nb", "c"], ["d", "e"]]
$ printf 'sep=|\na,b|c\n' | gridflip lr --from csv
sep=|
c|"a,b"
$ printf 'sep=;\na;b\n' | damier-decode --from csv -d ';' --size-only
1	2
$ printf 'Title\na;b\n' | damier-decode --from csv --size-only
1	2
$ printf 'Report,,\n,,\n1,0,12\n' | damier-decode --from csv --size-only
3	3
$ printf 'a\n"b\nc\n' | gridflip none --from csv
a
gridflip: -:2: a quote opens here and never closes; close it, write a lone quote as """", or use --from text -d
$ echo $?
2
$ printf '"a"b\n' | gridflip none --from csv
gridflip: -:1: 'b' follows a closing quote; double each quote inside a field, or name the separator with -d
$ echo $?
2
$ printf '[[1.50, -0, "x"]]\n["ab"]' | gridflip lr --from json --split
[["x", -0, 1.50]]
[["b", "a"]]
$ printf '["ab", "cd"]' | gridflip cw --from json
["ca", "db"]
$ printf '[[1]] [[2]]' | gridfind --from json 1
0	0	1
gridfind: -:1: a second JSON value starts here; use --split to read each as a board
$ echo $?
2
$ printf '{"grid": []}' | gridfind --from json 1
gridfind: -:1: the JSON has '{"grid": []}' where a list of rows should be; take the board out of the object first, as with jq .board
$ echo $?
2
$ printf '[[[1]]]' | gridfind --from json 1
gridfind: -:1: the JSON has '[' where a cell or ']' should be; nesting is limited to rows in a list, so unpack it first, as with jq -c '.[]' and --split
$ echo $?
2
$ printf '[\n[1,\nnull]]' | gridfind --from json 1
0	0	1
$ printf '[[1' | gridfind --from json 1
gridfind: -:1: the JSON ends where a cell or ']' should follow; check that the file is whole
$ echo $?
2
$ printf '["\\ud83d"]' | gridfind --from json 1
gridfind: -:1: the escape at '\ud83d' is no whole character; mend it, or write a backslash as \\
$ echo $?
2
$ printf 'Title\n .$ \n#@# \n-\n##\n\n..\n; end\n' | gridflip tb --from sokoban
Title
##
-
#@#
 .$

..
; end
$ printf '!Name\r\n.O\r\n\r\n!inside\r\nOOO\r\n' | gridflip none --from life
!Name
.O.
...
!inside
OOO
$ printf 'type octile\nwidth 2\nheight 1\nmap\n.@\n' | gridflip cw
type octile
height 2
width 1
map
.
@
$ printf 'type octile\nheight 2\nwidth 2\nmap\n.@\n' | gridfind -c @
gridfind: -:1: the map has 1 row, but its header says height 2; mend the header or the map
$ echo $?
2
$ printf 'type octile\nheight 1\nwidth 2\nmap\n.@.\n' | gridfind -c @
gridfind: -:5: the row has 3 cells, but the header says width 2; mend the header or the row, or use --strip if it ends in blanks
$ echo $?
2
$ printf 'type octile\nheight 1\nwidth 2\nmap\n.@\n..\n' | gridfind -c @
gridfind: -:6: the map goes on, but its header says height 1; mend the header or the map
$ echo $?
2
$ printf 'type octile\nheight one\n' | gridfind -c @
gridfind: -:2: 'height one' is where a MovingAI header has 'height N'; mend it, or use --from text
$ echo $?
2
$ printf 'one\n\nA.\n\n; c\ntwo\n.A\n' | gridfind --split --skip 1 --comment ';' A
0	0	A	1
0	1	A	2
$ printf '  \nA.\n  \n.A\n   \n' | damier-decode --size-only
4	2
$ printf '[[3, 3]]' | gridregions --from json -c --on 33
0
$ echo $?
1
$ printf 'a,b\n' > f; cp f f.csv; gridfind -f f f.csv
0	0	a	1	2	none
$ printf 'My birds,\nduck,goose\n' | damier-decode --from csv --size-only
1	2
$ printf 'goose,\nduck,goose\n' | damier-decode --from csv --size-only
2	2
