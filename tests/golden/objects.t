$ rr-render 2 1:5 '2: ' 3:: 1,1:,
5 
:,
$ rr-render --fit --fill _ -1,-1:A '[(1, 0, "\x42")]'
A_
__
_B
$ rr-render 2 --base 1 --xy --at 2,1 1,2:A
##
#A
$ rr-render 1x2 --to csv 0,0:a,b 2:7
"a,b",7
$ printf 'sep=;\n"DIE_X";"DIE_Y";"BIN"\n"1";"0";"A"\n;;\n0.0;1.0;B;\n' | rr-render
.A
B.
$ printf '"die x" "die y" "bin"\n1 0 A\n' | rr-render
.A
$ printf 'x_pos,y_pos,kind,note\n1,0,A,first\n' | rr-render
.A
$ printf 'row,col,symbol,note\n0,1,,\n' | rr-render
rr-render: -:2: '0,1,,' has no symbol; write POSITION:SYMBOL or ROW,COL:SYMBOL, or use --mark CELL
$ echo $?
2
$ printf 'Lot 7\n# none\n0,1,A\n' | rr-render --skip 1 --comment '#'
.A
$ printf '2\tF\n0\t0\t\\N\n#size 1 3 \\t\n' | rr-render | tr '\t' T
TFT
$ printf 'x,char,y\n' | rr-render
$ printf 'Lot 7\n' | rr-render
rr-render: -:1: 'Lot 7' is not an object, as it does not start with a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
$ echo $?
2
$ printf '0,1,A,B\n' | rr-render
rr-render: -:1: '0,1,A,B' has ',B' after its symbol; give one object a line, name further columns in a first line, or quote the symbol
$ echo $?
2
$ printf '0\t0\tA\n1\tx\tB\n' | rr-render 3
rr-render: -:2: '1\tx\tB' is not an object, as 'x' is not a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
$ echo $?
2
$ printf '1,2.5,A\n' | rr-render 3 --to csv
rr-render: -:1: '1,2.5,A' is not an object, as '2.5' is not a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
$ echo $?
2
$ printf '0,1 2,2\n' | rr-render 3 --mark X
rr-render: -:1: '0,1 2,2' has ',2' after its symbol; give one object a line, name further columns in a first line, or quote the symbol
$ echo $?
2
$ printf '0\t5\tA\n#size 2 2 .\n' | rr-render
rr-render: -:1: 0,5 is outside the 2x2 board, which reaches from 0,0 to 1,1; enlarge the board, or use --clip
$ echo $?
2
$ printf '#size 1 1 .\n0,0,A\n' | rr-render
.
rr-render: -:2: records follow the last #size line; move that to the end, or give a SIZE
$ echo $?
2
$ printf '#size two\n' | rr-render
rr-render: -:1: 'two' is not a size; write #size ROWS COLS EMPTY
$ echo $?
2
$ rr-render 3 1,0
rr-render: '1,0' has two numbers and no symbol; use --mark CELL if they are a row and a column, or write POSITION:SYMBOL
$ echo $?
2
$ rr-render 3 1:ab
rr-render: the symbol 'ab' is not one cell; give one character, or write words with -d or --to csv
$ echo $?
2
$ rr-render 3 '1:\n'
rr-render: a line break cannot be a cell of plain text; use --to csv or --to json
$ echo $?
2
$ rr-render 3 5:F 1,1:E
rr-render: 'F' and 'E' are both at 1,1; remove one, or use --last-wins
$ echo $?
2
$ rr-render 3 '[(1, "F"'
rr-render: the list cannot be read at its end; write it like [(2, "F"), (0, 1, "O")]
$ echo $?
2
$ rr-render 2:F
rr-render: a position needs the board's size; give a SIZE, --onto or a #size line, or write ROW,COL:SYMBOL
$ echo $?
2
$ rr-render -1,0:A
rr-render: -1,0 lies before the first row or column; use --fit or --clip
$ echo $?
2
$ rr-render 99999,99999:X
rr-render: the objects span 100000x100000 cells, past the limit of 2^32 for an inferred size; check the coordinates, or give a SIZE
$ echo $?
2
$ rr-render 3 --fit
rr-render: SIZE and --fit do not go together; choose one
$ echo $?
2
$ rr-render --onto /dev/null 1:A
rr-render: /dev/null: there is no board here; give --onto one
$ echo $?
2
$ rr-render --split --inline 'a\n\nb' 1:A
rr-render: --inline:3: a second board starts here, but --onto takes one; pick it with gridcut --board N
$ echo $?
2
$ rr-render --ragged --inline 'abc\na' 1,2:X
abc
a X
