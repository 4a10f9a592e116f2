$ printf '#1\n\n2(#-)#|#Pb.#|#B2 #|5#|\n' | gridflip none --from sokoban
#1

#-#-#
#+$.#
#*  #
#####
$ printf '# Level #\n#0#\n#(#\n' | gridflip --strict none --from sokoban
# Level #
#0#
#(#
$ printf '5#|#@$.|5#\n\n###\n' | gridfind --from sokoban -c @
gridfind: -:1: a stray number or bracket, or an end with no wall, would make this row a note; mend the line, name its start with --comment, or use --from text
$ echo $?
2
$ printf '#####\n\t#@$.#\n#####\n' | gridfind --from sokoban -c @
gridfind: -:2: '\t' would make this row a note; mend the line, name its start with --comment, or use --from text
0	1
$ echo $?
2
$ printf '#@$.# ; the only row\n\n###\n' | gridfind --from sokoban -c @
gridfind: -:1: the comment after it would make this row a note; mend the line, name its start with --comment, or use --from text
$ echo $?
2
$ printf '\302\240\302\240#@#\n\n###\n' | gridfind --from sokoban -c @
gridfind: -:1: a tab or a no-break space would make this row a note; mend the line, name its start with --comment, or use --from text
$ echo $?
2
$ printf '#@$.#\t\n' | gridfind --strict --strip --from sokoban -c @
1	1
$ printf 'XXX\nX@X\n' | gridfind --from sokoban -c @
gridfind: -:1: no line is a Sokoban row; use --from text if it has other characters than # for walls
$ echo $?
2
$ printf '3(99999(9999#))\n' | gridfind --from sokoban -c @
gridfind: -:1: the run lengths pass the limit of 2^28 cells a line; check the numbers
$ echo $?
2
$ printf '#@.#\n' | gridcut --from sokoban --cols 1..2
@.
$ printf '#C one\nx=2,y=1\n1\n2o$\n#C two\n2.A ! three\n' | gridflip none
#C one
#C two
x = 12, y = 2
12o$2bo!
three
$ printf 'bo$2bo$3o!' | gridflip none --from rle --to text
.O.
..O
OOO
$ printf 'x = 3, y = 3\nbo$2bo$' | gridfind -c O
gridfind: -:2: the pattern does not end in !, and may be cut off; check that the file is whole, and add the !
$ echo $?
2
$ printf 'x = 99999, y = 99999\n!\n' | gridfind -c O
gridfind: -:1: the pattern passes the limit of 2^32 cells, or 2^28 a side; check its numbers
$ echo $?
2
$ printf 'x = 1, y = 1\npA!\n' | gridfind -c O
gridfind: -:2: 'pA' is a third state, and only patterns of two are read; keep to b and o, or use --from text
$ echo $?
2
$ printf 'x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n' > two.rle; gridfind -c O two.rle; gridfind --split -c O two.rle
1	1
2	2
1	1
2	2
$ gridflip none --to rle --inline 'ab'
gridflip: --inline:1: Life has one live symbol, but the board has 'a' and 'b'; make the dead cells . with gridsub, or use --to text
x = 2, y = 1, rule = B3/S23
$ echo $?
2
$ gridflip cw --ragged --to rle --inline '#\n##'
x = 2, y = 2, rule = B3/S23
2o$o!
$ printf '!Name: x\n.O\n' | gridfind --ragged -c N
1
$ printf "[1, 2]\n[3, 4]\n" | gridflip cw --from python
[[3, 1], [4, 2]]
$ printf "[array([1., 2.]), array([nan, -1.e-05])]" | gridflip none --from python --to json
[[1.0, 2.0], ["nan", -1.0e-05]]
$ printf "array([['a', 'b'],\n       ['c', 'd']], shape=(2, 2), dtype='<U1')" | gridflip lr --from python
[["b", "a"], ["d", "c"]]
$ printf '[[ True False]\n [False  True]]' | gridflip none --from python --to json
[[true, false], [false, true]]
$ printf '[[np.int64(1), np.str_("a"), np.True_]]' | gridflip none --from python
[[1, "a", True]]
$ printf '[[0 0]\n ...\n [0 0]]' | gridfind --from python -c 0
gridfind: -:2: the array was cut short when it was printed; print it whole with print(array.tolist()), or numpy.set_printoptions(threshold=sys.maxsize)
$ echo $?
2
$ printf 'grid = [[1]]' | gridfind --from python 1
0	0	1
$ printf '[[[1]]]' | gridfind --from python 1
gridfind: -:1: the input has '[1]]]' where a cell should be; nesting is limited to rows in a list, so print one board at a time, and use --split
$ echo $?
2
$ echo '[["1", 2, "a"]]' | gridsub --from json -e '2 1' -e 'a 2'
[["1", "1", 2]]
$ echo '[["a", "b"]]' | gridsub --from json a 2.5
[["2.5", "b"]]
$ printf '[["a\tb", "\351"]]' | gridflip lr --from json
gridflip: -:1: the line has bytes that are not UTF-8; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ printf ';,#\n#,;\n' | gridflip lr --from csv
#,";"
";",#
$ printf 'a;b\nc;d\n' | gridcut --from csv --cols 0 --pad 0
a
c
$ printf 'a;b\nc\n' | gridflip tb --ragged --from csv
c
a;b
$ printf 'a\tsep=;\n' | gridcut --from tsv --cols 1 --to csv
"sep=;"
$ printf '#,",#\n.,.,.\n#,",#\n' | damier-decode --from csv --size-only
damier-decode: -:1: a quote opens a field that takes in separators and whole lines; use --from text -d ',' if each " is a cell, or only -d ',' if it is right
$ echo $?
2
$ printf 'a;1\n;\nb;2\n' | damier-decode --from csv --split --size-only
1	2	1
1	2	2
$ printf 'a;1\r\n;\r\nb;2\r\n' | sed 's/^[;[:space:]]*$//' | damier-decode --from csv --split --size-only
1	2	1
1	2	2
$ printf '1,0,\n0,2\n' | damier-decode --from csv --size-only
2	2
$ printf 'Ann;Bob\nEve;Fay\n' | gridfind -c A
0
$ echo $?
1
$ printf '1, 0, 0\n' | gridfind -d , -c 0
2
$ printf "[['a' 'b']\n ['c' 'd']]" | gridfind -c a
1
$ printf 'a\357\273\277\n' | gridflip lr >/dev/null
$ printf 'ab\rc\n' | tr '\r' x | gridsub x "$(printf '\r')" >/dev/null
$ printf 'a;\n' | gridflip lr --comment ';'
;a
$ printf ':emaN!\n' | gridflip lr
!Name:
$ printf '\251\303\n' | gridflip lr 2>&1 >/dev/null | cut -d: -f3-5 | cut -c1-60
1: the line has bytes that are not UTF-8; use --bytes if eve
$ printf ',y,kind,x\n0,1,A,0\n1,0,",",1\n' | rr-render
.,
A.
$ printf 'symbol row col\nA  0  1\n' | rr-render
.A
$ printf 'symbol,row,col\nA,0\n' | rr-render
rr-render: -:2: 'A,0' has 2 fields, and the first line names 3; give one for each name, and quote a symbol that is the separator
$ echo $?
2
$ gridfind --to json --xy --base 1 A --inline '.A' | rr-render --xy --base 1
.A
$ printf '{"row": 0}\n' | rr-render
rr-render: -:1: '{"row": 0}' is not a record; write it on one line, like {"row": 0, "col": 1, "symbol": "A"}
$ echo $?
2
$ printf '3\n4\n' | while read n; do rr-render $n; done
rr-render: -:1: '4' has no symbol; write POSITION:SYMBOL or ROW,COL:SYMBOL, or use --mark CELL; objects are read from standard input, so in a loop give '[]' for none
$ echo $?
2
$ printf '5#|#pb.#|2(#-)#|\n' | gridflip none --from sokoban
#####
#@$.#
#-#-#
$ printf '#1\n###\n#@#\n' | gridflip tb --from sokoban
#1
#@#
###
$ printf '#-_#\n' > a.xsb; printf '#  #\n' > b.xsb; griddiff a.xsb b.xsb
$ printf '####\n#@.# ; start\n####\n' | gridfind -c @ --from sokoban
gridfind: -:2: the comment after it would make this row a note; mend the line, name its start with --comment, or use --from text
0	1
$ echo $?
2
$ printf 'XXX\nX@X\n' | gridfind -c @ --from sokoban
gridfind: -:1: no line is a Sokoban row; use --from text if it has other characters than # for walls
$ echo $?
2
$ printf '999999999999#\n' | gridflip none --from sokoban
gridflip: -:1: the run lengths pass the limit of 2^28 cells a line; check the numbers
$ echo $?
2
$ printf '#N glider\nx=3,y=3\nbo$2bo$3o! end\n' | gridflip cw
#N glider
x = 3, y = 3
o$obo$2o!
end
$ printf 'x = 1, y = 1\n2o$bo!\n' | gridflip none --to text
OO
.O
$ printf 'x = 3, y = 3\nbo$2b' | gridflip none
gridflip: -:2: the pattern does not end in !, and may be cut off; check that the file is whole, and add the !
$ echo $?
2
$ printf 'x = 2, y = 1\nAB!\n' | gridflip none
gridflip: -:2: 'B' is a third state, and only patterns of two are read; keep to b and o, or use --from text
$ echo $?
2
$ printf 'ab\n' | gridflip none --to rle > /dev/null
gridflip: -:1: Life has one live symbol, but the board has 'a' and 'b'; make the dead cells . with gridsub, or use --to text
$ echo $?
2
$ printf '!Name: a\n.O\nO\n' | gridflip lr
!Name: a
O.
.O
$ printf '.X\n' | gridfind -c X --from life
gridfind: -:1: 'X' is not a cell of Life, which has . and O; use --from rle for run lengths, or --from text for other cells
$ echo $?
2
$ echo '[[0.5,1],[true,null]]' | gridflip transpose --from json
[[0.5, true], [1, null]]
$ echo '[[1,"1",2]]' | gridsub 2 3.5 --from json
[[1, "1", 3.5]]
$ printf 'array([[ 1., -2.],\n       [ 3.,  4.]], dtype=float32)\n' | gridflip lr --from python
[[-2., 1.], [4., 3.]]
$ printf "[['a' 'b'\n  'c']\n ['d' 'e'\n  'f']]\n" | gridflip none --from python --to text
abc
def
$ echo '((True, None,), (1, "x"),)' | gridflip none --from python --to json
[[true, null], [1, "x"]]
$ echo '[[0 0 ... 0 0]]' | gridflip none --from python
gridflip: -:1: the array was cut short when it was printed; print it whole with print(array.tolist()), or numpy.set_printoptions(threshold=sys.maxsize)
$ echo $?
2
$ printf '#, ,#\n' | gridflip none --from csv --to json
[["#", " ", "#"]]
$ printf 'a,;,b\n' | gridflip none --from csv --to json
[["a", ";", "b"]]
$ printf 'symbol,row,col\nA,0,1\nB,1,0\n' | rr-render
.A
B.
$ printf '.A\nB.\n' | damier-decode --to json | rr-render
.A
B.
$ printf 'Ann,Bob\nCyd,Dan\n' | gridfind -c A
0
$ echo $?
1
$ printf '1, 0, 0\n' | gridfind -c 0 -d,
2
$ printf '1, 0, 0\n' | gridfind -c 0 --from csv
2
$ printf '[[7 0 0]\n [0 0 7]]\n' | gridfind -c 7 --from python
2
$ printf 'a\t"\tb\nc\t"\td\n' | gridfind -c a --from tsv
gridfind: -:1: a quote opens a field that takes in separators and whole lines; use --from text -d '\t' if each " is a cell, or only -d '\t' if it is right
$ echo $?
2
$ printf 'a\t"\tb\nc\t"\td\n' | gridfind -c '"' --from text -d '\t'
2
$ printf '1,2\n,\n3,4\n' | gridfind -c 1 --from csv --split
1	1
0	2
$ printf '1,2,\n3,4,\n5,6\n' | gridfind -c 1 --from csv
1
$ printf '# a remark\nx = 1, y = 1\no!\n' | gridfind -c O
1
$ printf 'Trees\nrow,col,symbol\n0,1,T\n' | rr-render
rr-render: -:2: 'row,col,symbol' is no object, and the names of columns came before it; if line 1 is a title, drop it, as with tail -n +2
$ echo $?
2
