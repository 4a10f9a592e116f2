$ echo @ > level.txt; gridfind level.txt @; gridsub level.txt a b; gridflip level.txt cw
gridfind: 'level.txt' is a file, and '@' is none; put the CELL first, and the FILE last
gridsub: 'level.txt' is a file, and 'b' is none; put the PATTERN and the REPLACEMENT first, and the FILE last
gridflip: 'level.txt' is a file, and 'cw' is none; put the OPERATION first, and the FILE last
$ echo $?
2
$ damier-decode '..A\n.B.'
damier-decode: ..A\n.B.: No such file or directory; check the name; to give the board itself, put --inline before it
$ echo $?
2
$ gridflip none --to png level.txt; gridflip 90 level.txt; gridcut -o out level.txt
gridflip: --to: no tool writes PNG in place of its output; make the picture with gridview --png FILE
gridflip: '90' is not an operation; write cw for a quarter turn clockwise, or ccw
gridcut: there is no option '-o'; send the output to a file with > FILE
$ echo $?
2
$ gridview --palette '@=red' --color never level.txt; gridview --palette '@=ultramarine' level.txt
gridview: --palette: 'ultramarine' is not a colour; use a name such as black, red or navy, or #rrggbb
level.txt: 1x1
  0
0 @
@ 1
$ echo $?
2
$ gridcheck -q --allow @ level.txt; echo $?; gridcheck -q --allow . level.txt; echo $?; printf '┐\n │\n' | gridcheck -q --lines; echo $?
0
1
1
$ gridpath -q -s S -g E --inline S.E; echo $?; gridpath -q -s S -g E --inline 'S#E'; echo $?
0
1
$ gridregions -q --on @ level.txt; echo $?; gridregions -q --on . level.txt; echo $?
0
1
$ printf 'x=2,y=1\nob!\n' > dot.rle; echo 0,1 | gridgame --onto dot.rle
gridgame: Life has one live symbol, but the board has 'O' and 'X'; choose another mark, or convert the board first with gridflip none --to csv
$ echo $?
2
$ echo 0,1 | gridgame --onto dot.rle --mark O; echo
x = 2, y = 1
o!
Enter a coordinate: x = 2, y = 1
2o!
Enter a coordinate: 
$ printf 'a,#b\n' | gridflip lr --from csv --comment '#'
#b,a
$ rr-render 4 0:F
rr-render: position 0 is outside the 4x4 board, whose positions run from 1 to 16; count from 1, or write ROW,COL:SYMBOL
$ echo $?
2
$ rr-render 2,3 2:F
rr-render: '2,3' is neither a size nor an object; write the size as 2x3
$ echo $?
2
$ rr-render 2 3 2:F
rr-render: '2 3' is neither a size nor an object; write the size as 2x3
$ echo $?
2
$ rr-render 2x3 2:F
#F#
###
$ rr-render 2 2:F,3:O
rr-render: '2:F,3:O' has more than one object; make each an operand, or a line, of its own
$ echo $?
2
$ rr-render 2 2:F 3:O
#F
O#
$ echo ab > board; rr-render board 0,0:X
rr-render: 'board' is a file, and not an object; use --onto FILE to draw on it, or --records FILE if it has the objects
$ echo $?
2
$ rr-render --onto board 0,0:X
Xb
$ gridgame board
gridgame: 'board' is a file, and not a size; use --onto FILE to start from it
$ echo $?
2
$ gridgen checkerboard 2 --symbols black white
gridgen: 'white' stands after the size; leave it out, or give words as in --symbols black,white -d ' '
$ echo $?
2
$ gridgen checkerboard 2 --symbols black,white -d ' '
black white
white black
$ printf 'SQLite format 3\0\20\0' > lab.db; gridfind 1 lab.db
gridfind: lab.db: this is a database in SQLITE, and not text; print a table of it with sqlite3 -csv, or use --bytes
$ echo $?
2
$ printf '%%PDF-1.4\n%%\342\343\317\323\n' > paper.pdf; gridfind 1 paper.pdf
gridfind: paper.pdf: this is a document in PDF, and not text; take its text with pdftotext -layout, or use --bytes
$ echo $?
2
$ printf '%%%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 7\n' > half; gridfind 7 half
gridfind: half:1: this is half of a matrix in Matrix Market, which is not read as it stands; use scipy.io.mmwrite with symmetry='general' to save all of it, or --from text if it is characters
$ echo $?
2
