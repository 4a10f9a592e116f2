$ gridgen checkerboard 4 | gridview --png p.png; gridfind -q X p.png; gridfind --strict --ragged -q nothing -d , p.png
gridfind: p.png: this is a picture in PNG, and not text; convert it with pngtopnm, or use --bytes
gridfind: p.png: this is a picture in PNG, and not text; convert it with pngtopnm, or use --bytes
$ echo $?
2
$ gridgen fill 2 | gzip -n > z; gridfind --strict . z
gridfind: z: this is an archive in GZ, and not text; unpack it with zcat, or use --bytes
$ echo $?
2
$ printf '\223NUMPY\001\000' | gridfind --strict .
gridfind: -: this is an array in numpy's .npy, and not text; print it with python3 -c 'import numpy; print(numpy.load("FILE").tolist())', or use --bytes
$ echo $?
2
$ printf 'BM\351\nGIF\n' | gridfind -c B
gridfind: -:1: the line has bytes that are not UTF-8; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ printf 'abcdefghi\n\033[1ma\033[m.\n' > coloured; gridfind -c a coloured; gridfind -c --from text a coloured
2
2
$ printf 'X | O\nO | X\n' > bars; gridfind -d '|' O bars; gridfind --from csv -d '|' O bars
0	1	O
1	0	O
0	1	O
1	0	O
$ printf 'a,b\nc,d\n' > c.tsv; gridfind a c.tsv; gridfind --from csv a c.tsv; gridfind --from tsv a,b c.tsv
0	0	a
0	0	a
0	0	a,b
$ printf '3-\n3#\n-2*-\n#pb.#\n\n2-\n' | gridflip none --from sokoban
---
###
-**-
#@$.#

2-
$ printf '#####.\n#P*O#.\n######\n' | gridfind --from sokoban -c '#'
gridfind: -:2: this line stands between two rows and is as wide, but would be a note that ends the level; mend the line, name its start with --comment, or use --from text
5	1
$ echo $?
2
$ printf '####\nLevel #2 of 9\n#####\n' | gridfind --from sokoban -c '#'
4	1
5	2
$ printf '3 2\nabc\ndef\n' > sized; gridflip cw --skip 1 --in-place sized; gridflip lr --skip 1 sized; gridflip cw --skip 1 --to text sized
2 3
ad
be
cf
3 2
fed
cba
$ printf '3\nab\ncd\nef\n' > tall; gridcut --skip 1 --rows 0 tall; gridcut --skip 1 --cols 0 tall
1
ab
3
a
c
e
$ printf 'Level 2\nabc\ndef\n' | gridflip cw --skip 1
Level 2
da
eb
fc
$ printf 'Ann,"Smith, Jo"\n' > names.csv; gridfind Ann --near 'Smith, Jo' names.csv; gridfind Ann --near 'Smith\, Jo' names.csv
0	0	Ann	1
0	0	Ann	1
$ echo 'duck goose' | gridfind -d ' ' -w goose
0	1	goose	goose	e
$ printf '010\n000\n' > maze; for walls in --straight --walls=1 --walls=; do gridpath --strict $walls -s 0,0 -g 0,2 --length maze; done
gridpath: maze:1: the board has no wall, so the way would also lead through '1'; name the walls with --walls, or give --walls '' if there are none
4
2
$ echo 200 > number; gridsub --in-place '[1-9]0' '?\1' number; cat number; gridsub '[1-9]0' '?\\' number
gridsub: \1 in a replacement means nothing, as there are no groups; write ? to keep a cell, or 1 for the digit
200
2\0
$ gridcut --split --tiles 1 --to json --ragged --inline 'ab\nc'; gridcut --pad 0 --tiles 1 --to json --ragged --inline 'ab\nc'
[["a"]]
[["b"]]
[["c"]]
[["."]]
[["a"]]
[["b"]]
[["c"]]
[["."]]
$ gridcut --pad 134217728 --inline O
gridcut: --inline:1: a side passes the limit of 2^28 (268435456) cells; ask for a smaller board
$ echo $?
2
$ printf '[\n [1,2]\n]\n' > u.json; gridsub --in-place 9 8 u.json; cat u.json; gridsub --in-place 1 8 u.json; cat u.json
[
 [1,2]
]
[
 [8,2]
]
$ printf '; A\n#@$.#\n\n; B\n#.$@#\n' > pack.xsb; gridcut --board 2 --in-place pack.xsb; cat pack.xsb
; B
#.$@#
$ printf '\nab' > x; gridflip --in-place --ragged tb x; echo >> x; gridflip --in-place --ragged tb x; cat x
gridflip: x: the result ends in an empty line, which a file with no final newline would lose; end the file with a newline first
ab

$ echo 'array([[1, 0]], dtype=int8)' > a; gridsub --in-place 7 8 a; gridsub --in-place 1 2 a; cat a
array([[2, 0]], dtype=int8)
$ printf '; A\n#@#\n\n; B\n#+#\n\n; the end\n' > pack.xsb; gridcut --board 1 --in-place pack.xsb; cat pack.xsb
; A
#@#

; the end
$ printf 'Title\nab\n' > t; gridcut --skip 1 --tiles 1x2 --in-place t; cat t
Title
ab
$ printf '[[1,2]]\n' > k.json; gridsub --in-place 1 1 k.json; cat k.json
[[1,2]]
$ printf '10%%\r20%%\r\nok\n' | damier-decode --from screen --size-only
damier-decode: -:1: the line has a control or a sequence that is no colour; show it in tmux, and take the screen with tmux capture-pane -p -e
$ echo $?
2
$ printf 'name,room\n"Smith, Jo",lab\n' > staff.csv; gridsub 'Smith, Jo' 'Smith, Al' staff.csv
name,room
"Smith, Al",lab
$ gridsub 'Smith\, Jo' 'Smith\, Al' staff.csv
name,room
"Smith, Al",lab
$ gridfind -p 'Smith, Jo' staff.csv
1	0	Smith, Jo	1	1	none
