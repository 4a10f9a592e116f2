$ printf 'XINDEX,YINDEX,BIN\n2,0,5\n0,1,7\n' | rr-render --strict
..5
7..
$ printf 'lot,YINDEX,XINDEX,symbol\nq,0,2,A\n' | rr-render --strict
..A
$ printf 'id,row,col,symbol\n1,0,2,A\n2,1,0,B\n' | rr-render --strict
..A
B..
$ printf 'row\tcol\tid\tsymbol\n0\t1\t7\tA\n0\t2\t8\tB\n' | rr-render --strict
.AB
$ printf 'x,y,id,symbol\n1,0,7,A\n' | rr-render --strict
.A
$ printf 'symbol,position\nF,2\n' | rr-render --strict 1x3
#F#
$ printf 'id,i,j,symbol\n9,0,1,A\n' | rr-render --strict
.A
$ for names in r,c,kind i,j,kind y,x,kind Row,Column,Kind; do printf '%s\n0,1,A\n' $names | rr-render --strict; done
.A
.A
.A
.A
$ printf 'position,kind\n2,F\n' | rr-render --strict 1x3
#F#
$ printf 'Trees\n0,1,T\n' | rr-render --strict
.T
$ printf '  row col\n1   3   1\n2   1   2\n' | rr-render --base 1 --mark X --strict
.X
..
X.
$ printf '   x  y kind\n0  2  0    A\n1  0  1    B\n' | rr-render --strict
..A
B..
$ printf '"row"\t"col"\t"kind"\n"1"\t0\t2\t"A"\n"2"\t1\t0\t"B"\n' | rr-render --strict
..A
B..
$ printf '"row","col","kind"\n"0","1","A"\n' | rr-render --strict
.A
$ printf 'row col\n0 1 A\n' | rr-render --strict
.A
$ printf 'east,north,kind\n0,1,A\n' > far; rr-render --records far
rr-render: far:1: the names do not say whether 'east' is the row and 'north' the column; name them row and col, or x and y, or use --skip 1 if that is right
$ echo $?
2
$ rr-render --records far --strict --xy
rr-render: far:1: the names do not say whether 'north' is the row and 'east' the column; name them row and col, or x and y, or use --skip 1 if that is right
$ echo $?
2
$ rr-render --records far --strict --skip 1
.A
$ sed 1s/east,north/x,y/ far | rr-render --strict
.
A
$ (echo Lot 7; cat far) | rr-render --skip 1
rr-render: -:2: the names do not say whether 'east' is the row and 'north' the column; name them row and col, or x and y, or use --skip 2 if that is right
$ echo $?
2
$ (echo Lot 7; cat far) | rr-render --skip 2 --strict
.A
$ printf 'east,north,kind,note\n0,1,A,first\n' | rr-render
rr-render: -:1: the names do not say whether 'east' is the row and 'north' the column; name them row and col, or x and y
$ echo $?
2
$ rr-render --records far --inline ab
rr-render: far:1: the names do not say whether 'east' is the row and 'north' the column; name them row and col, or x and y
$ echo $?
2
$ gridview --highlight far --strict --inline ab
gridview: far:1: the names do not say whether 'east' is the row and 'north' the column; name them row and col, or x and y
$ echo $?
2
$ for xy in '' --xy; do gridregions --header $xy --on A --inline '.A' | rr-render --strict $xy; done
.A
.A
$ gridpath --header -s A -g B --inline A.B | rr-render --strict
A.B
$ echo '[(np.int64(0), np.int64(0)), (np.int64(1), np.int64(2), np.int64(7))]' | rr-render --mark X
X..
..X
$ printf 'np.int64(0),np.float64(1.0),A\n0.000e+00 2.000e+00 B\n0. 30e-1 C\n{"row": 0, "col": 4e0, "symbol": "D"}\n' | rr-render
.ABCD
$ echo '0 1.00000000000000000001e0 A' | rr-render
rr-render: -:1: '0 1.00000000000000000001e0 A' is not an object, as '1.00000000000000000001e0' is not a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
$ echo $?
2
$ rr-render 1x2 --to csv '1,f(3)' 2:1e0
f(3),1e0
$ printf '[[ 0  0]\n [ 1  2]]\n' | rr-render --mark X
X..
..X
$ printf '[[0. 0. 5]\n [0. 2. 7]]\n' | rr-render
5.7
$ printf 'array([[0, 0],\n       [0, 2]], dtype=int32)\n' | rr-render --mark X
X.X
$ printf '[\n  (0, 0, "A"),\n  (0, 2, "B"),\n]\n0,1,C\n' | rr-render --strict
ACB
$ printf '[[0 0]\n [1 2]\n' | rr-render --mark X
rr-render: -:2: the list is not closed; end it with its bracket, like [(2, "F"), (0, 1, "O")]
$ echo $?
2
$ printf '[[0 0]\n ...\n [1 2]]\n' | rr-render --mark X
rr-render: -:2: the list cannot be read at '...'; write it like [(2, "F"), (0, 1, "O")]
$ echo $?
2
$ echo '(array([0, 1]), array([2, 3]))' | rr-render --mark X
rr-render: -:1: the list cannot be read at 'array([0, 1]), array([2, 3]))'; write it like [(2, "F"), (0, 1, "O")]
$ echo $?
2
$ printf '%%%%MatrixMarket matrix coordinate real general\n%% a note\n2 3 2\n1 1 5.5\n2 3 7\n' > m.mtx; rr-render --strict --records m.mtx
rr-render: m.mtx:1: this is a Matrix Market file, not plain records; use --comment % --skip 1 --base 1 --to csv
$ echo $?
2
$ rr-render --strict --records m.mtx --comment % --skip 1 --base 1 --to csv
5.5,.,.
.,.,7
$ gridview --strict --highlight m.mtx --inline 'abc\ndef'
gridview: m.mtx:1: this is a Matrix Market file, not plain records; pass it through grep -v '^%' | tail -n +2, and use --base 1
$ echo $?
2
$ grep -v '^%' m.mtx | tail -n +2 | gridview --strict --base 1 --highlight - --inline 'abc\ndef' > /dev/null
$ printf '%%%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 2\n' > p.mtx; rr-render --strict --records p.mtx
rr-render: p.mtx:1: this is a Matrix Market file, not plain records; use --comment % --skip 1 --base 1 --mark X
$ echo $?
2
$ rr-render --strict --records p.mtx --comment % --skip 1 --base 1 --mark X
.X
$ printf '%%%%MatrixMarket matrix coordinate integer symmetric\n1 1 1\n' | rr-render
rr-render: -:1: this is a Matrix Market file, not plain records; no option reads this kind, so save it as coordinate and general
$ echo $?
2
$ printf '#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n' > glider; rr-render --strict --records glider
rr-render: glider:1: this is a Life 1.06 file, not plain records; use --comment '#' --xy --fit --mark O
$ echo $?
2
$ rr-render --strict --records glider --comment '#' --xy --fit --mark O
.O.
..O
OOO
$ printf '#Life 1.06\n1 0\n' > dot; rr-render --strict --records dot --mark O --inline ab
rr-render: dot:1: this is a Life 1.06 file, not plain records; pass it through grep -v '^#', and use --xy
$ echo $?
2
$ grep -v '^#' dot | rr-render --strict --xy --mark O --inline ab
aO
$ printf '#Life 1.05\n#P 0 0\n.*\n' | rr-render --strict
rr-render: -:1: this is a Life 1.05 file, not plain records; no option reads it, so save it as RLE, which is a board
$ echo $?
2
$ rr-render 3 2F
rr-render: '2F' is not an object, as no colon stands before its symbol; write '2:F'
$ echo $?
2
$ rr-render 3 1,2F
rr-render: '1,2F' is not an object, as no colon stands before its symbol; write '1,2:F'
$ echo $?
2
$ rr-render 3 F2
rr-render: 'F2' is not an object, as it does not start with a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL
$ echo $?
2
$ rr-render 2 '1:#'
#.
..
$ rr-render 2 '1:#' --fill . --strict
#.
..
$ rr-render 1x2 '1:#' 2:A
#A
$ printf '0,0,.\n#size 1 1 .\n0,0,A\n#size 1 1 .\n' | rr-render
.

A
$ rr-render --inline '##' '1:#'
##
$ rr-render 268435456,0:A
rr-render: the objects span 268435457x1 cells, past the limit of 2^28 for a side; check the coordinates, or give a SIZE and --clip
$ echo $?
2
$ rr-render 1 --clip 268435456,0:A
#
$ gridgen checkerboard 1x3 --symbols X,O
gridgen: each comma in --symbols 'X,O' would be a symbol too; leave the commas out, or write words with -d ' '
$ echo $?
2
$ gridgen checkerboard 1x3 --symbols X,O -d ' '
X O X
$ gridgen checkerboard 1x3 --symbols 'X,'
X,X
$ printf '"row","col","kind"\n"0","1","A",\n' | rr-render --strict
.A
$ seq 2500 | rr-render 50 --mark '#' > /dev/null
$ (seq -f %g:# 2499; echo 2500:A) | rr-render 50 > /dev/null
$ printf '"row"\t"col"\t"value"\n"1"\t"A"\t"1"\t"x"\n"2"\t"B"\t"2"\t"y"\n' | rr-render --labels
,1,2
A,x,
B,,y
$ printf '  row col value\n0   A   1     x\n1   B   2     y\n' | rr-render --labels
,1,2
A,x,
B,,y
$ printf '"well" "sample"\n"1" "A1" "x"\n"2" "B2" "y"\n' | rr-render --labels --address well
,1,2
A,x,
B,,y
$ printf ',May,Jun\nMax,gym,\nAnn,,art\n' | damier-decode --labels | rr-render --labels
,May,Jun
Max,gym,
Ann,,art
$ printf 'XINDEX,YINDEX,BIN\n1,2,ok\n' | rr-render --labels
,1
2,ok
