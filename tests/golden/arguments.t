$ printf '.A-\nB.a\n' > b
$ gridfind -icm1 a b
1
$ gridfind b -e - --base=1 --base 0
0	2	-
$ gridfind -c -c -- - b
1
$ gridfind -vZ A b
gridfind: there is no option '-Z'; see gridfind --help, or put -- before an operand that starts with -
$ echo $?
2
$ gridfind --col A b
gridfind: there is no option '--col'; try --color, or see gridfind --help
$ echo $?
2
$ gridfind --count=2 A b
gridfind: --count takes no value; leave out the =
$ echo $?
2
$ gridfind A b -m
gridfind: --max-count lacks its value; give it N
$ echo $?
2
$ gridfind A b -m x
gridfind: --max-count: 'x' is not a count; give a whole number from 0, below 2^64
$ echo $?
2
$ gridfind A b --base 2
gridfind: --base: '2' is not a base; use one of 0, 1
$ echo $?
2
$ gridfind A b --to csv
gridfind: --to: 'csv' is not a format for records; use one of tsv, json, python
$ echo $?
2
$ gridregions b --to python
gridregions: --to: 'python' is not a format for this tool's records; use one of tsv, json
$ echo $?
2
$ gridfind A b --from yaml
gridfind: --from: 'yaml' is not a format; use one of text, csv, tsv, spaced, markdown, boxed, json, python, pnm, asc, fen, sokoban, life, rle, movingai, screen
$ echo $?
2
$ gridfind A b -d ''
gridfind: --delimiter: '' is not a separator; give one such as , or ' ' or '\t', or leave it out for characters
$ echo $?
2
$ gridfind A b --comment ''
gridfind: --comment: '' is not the start of a line; give a prefix such as ';'
$ echo $?
2
$ gridfind A b --inline A
gridfind: --inline takes the place of a FILE; give one or the other
$ echo $?
2
$ gridfind
gridfind: there is nothing to find; give a CELL, --word WORD or -p PATTERN
$ echo $?
2
$ gridfind goose b b
gridfind: 'goose' is not one cell; use --word to find it spelled over several cells, or -d if the cells are words
$ echo $?
2
$ gridfind A nowhere . b
0	1	A	b
gridfind: nowhere: No such file or directory; check the name
gridfind: .: Is a directory; name the files in it
$ echo $?
2
$ gridfind -e A -w AB b
gridfind: -e and --word do not go together; choose one
$ echo $?
2
$ gridfind -p A -p B b
gridfind: there is a second pattern; search for one at a time
$ echo $?
2
$ gridfind -v -w AB b
gridfind: -v works only with a CELL; add that, or leave it out
$ echo $?
2
$ gridfind -f - </dev/null
gridfind: -f and the board cannot both come from standard input; name a FILE for one
$ echo $?
2
$ gridfind -p 'AB/C' b
gridfind: in 'AB/C' at character 4 ('C'): this row has 1 cell and the first has 2; make them equally long
$ echo $?
2
$ gridfind -p 'A[B' b
gridfind: in 'A[B' at character 2 ('[B'): this class has no ]; close it, write a bracket as \[, or use -F
$ echo $?
2
$ gridfind -p 'A[]' b
gridfind: in 'A[]' at character 2 ('[]'): this class is empty; list its cells, write a bracket as \[, or use -F
$ echo $?
2
$ gridfind -p '[z-a]' b
gridfind: in '[z-a]' at character 2 ('z-a]'): this is no range; put the lower of two single characters first, or write a dash as \-
$ echo $?
2
$ gridfind -p 'AB\' b
gridfind: in 'AB\' at character 3 ('\'): nothing follows the \; write a backslash as \\
$ echo $?
2
$ gridsub A '[B]' b
gridsub: in '[B]' at character 1 ('[B]'): a replacement has no classes; write a bracket as \[, or use -F
$ echo $?
2
$ gridsub A BC b
gridsub: the replacement is 1x2, but the pattern is 1x1; give both one size, with ? for a cell that stays
$ echo $?
2
$ gridsub --repeat --reflect AB BA --inline AB
gridsub: --inline:1: the board never settles, but cycles every 2 passes; change the rule, or use --passes N
$ echo $?
2
$ gridgen
gridgen: a KIND and a SIZE are needed; try gridgen checkerboard 8
$ echo $?
2
$ gridgen spiral 3
gridgen: 'spiral' is not a kind of board; use one of checkerboard, identity, upper-triangular, lower-triangular, fill, border, random, maze
$ echo $?
2
$ gridgen fill 0
gridgen: '0' is not a size; each side is at least 1
$ echo $?
2
$ gridgen fill 3y3
gridgen: '3y3' is not a size; write N for a square, or ROWSxCOLS
$ echo $?
2
$ gridgen fill 268435457
gridgen: a side passes the limit of 2^28 (268435456) cells; ask for a smaller board
$ echo $?
2
$ gridgen identity 2 --symbols abc
gridgen: --symbols has 3 symbols, but identity takes two; for words, use commas and -d or --to
$ echo $?
2
$ gridgen identity 2 --seed 1
gridgen: --seed works only with random or maze; add that, or leave it out
$ echo $?
2
$ gridgen random 2 --weights 1
gridgen: --weights has 1 weight for 2 symbols; give one for each
$ echo $?
2
$ gridgen random 2 --weights 0,0
gridgen: '0' is not a sum that --weights can have; make it positive and finite
$ echo $?
2
$ gridflip left b
gridflip: 'left' is not an operation; write ccw for a quarter turn anticlockwise, or cw
$ echo $?
2
$ gridflip lr b --fill ab
gridflip: --fill 'ab' is not one cell; give one character
$ echo $?
2
$ gridcut --rows 2..1 b
gridcut: --rows: '2..1' is not a range; put the lower end first
$ echo $?
2
$ gridcut --base 1 --rows 0 b
gridcut: --rows: there is no row or column 0 under --base 1; count from 1
$ echo $?
2
$ gridcut --box 1,1,2,2 b
gridcut: b:1: the box's last cell 2,2 is outside the 2x3 board, which reaches from 0,0 to 1,2; make it smaller, or use --rows and --cols
$ echo $?
2
$ gridcut --board 2 b
gridcut: b: --board leaves nothing, as the input has 1 board; use --split or --from if it holds many
$ echo $?
2
$ gridregions --containing 2,0 b
gridregions: b:1: --containing 2,0 is outside the 2x3 board, which reaches from 0,0 to 1,2; give a cell of the board
$ echo $?
2
$ gridregions --on A --walls B b
gridregions: --on and --walls do not go together; choose one
$ echo $?
2
$ gridcheck --same-count A b
gridcheck: --same-count has nothing to compare with; give it twice or more
$ echo $?
2
$ gridcheck --expect A b
gridcheck: --expect: 'A' is not SET=RANGE; write it like P=1 or C=1..
$ echo $?
2
$ gridcheck --allow A-Ba. b
b:1:3: '-' is not allowed; --allow wants one of 'A-Ba.'
$ echo $?
1
$ griddiff b
griddiff: two inputs are needed; try griddiff OLD NEW
$ echo $?
2
$ gridview --palette A=ultramarine b
gridview: --palette: 'ultramarine' is not a colour; use a name such as black, red or navy, or #rrggbb
$ echo $?
2
$ gridview --png p.png --scale 99999 b
gridview: b:1: a picture of 199998x299997 passes the limit of 2^32 pixels, or 2^28 a side; lower --scale
$ echo $?
2
$ printf 'x\n9,9\n\n' | gridgame 1 > /dev/null
gridgame: -:1: 'x' is not a place; type ROW, COL, or q to quit
gridgame: -:2: 9,9 is outside the 1x1 board, which reaches from 0,0 to 0,0; try again
gridgame: -:3: '' is not a place; type ROW, COL, or q to quit
$ gridgen checkerboard 1x4 --symbols 0-9 -d ' ' --to tsv
0	1	2	3
$ gridfind -d , -e '' -e = -e '' --inline 'a,,='
0	1	
0	2	=
