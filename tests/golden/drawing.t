$ rr-render 4 --fill . '0,0..0,3..3,0:#' 3,3:A
####
..#.
.#..
#..A
$ printf '0,1 -> 2,1\n1,0->1,2\n2,2 -> 2,2\n' | rr-render --xy --tally
.1.
121
.11
$ rr-render --base 1 --at 1,2 '1,1..1,3:.' --inline abcd
a...
$ rr-render --fit -1,-1..1,1:A
A..
.A.
..A
$ rr-render --to csv 0,0,.. '0,1,->' 0,2:1..2 '0,3:1,2..3,4'
..,->,1..2,"1,2..3,4"
$ rr-render --tally '0,0..0,2..0,1'
111
$ rr-render 1x3 --tally 1 1:A 0,1
21.
$ rr-render --tally 0,1 0,1 --inline abc
a2c
$ rr-render 3 '0,0..1,2:A'
rr-render: the line from 0,0 to 1,2 is not level, upright or at 45 degrees; add a corner, as in 0,0..0,2..1,2
$ echo $?
2
$ rr-render 3 '0,0..0,2..1,2:A'
AAA
##A
###
$ rr-render 3 '0,0..2:A'
rr-render: '0,0..2:A' is not an object, as its last corner is not a place; write POSITION:SYMBOL or ROW,COL:SYMBOL
$ echo $?
2
$ rr-render 3 0,0..0,2
rr-render: '0,0..0,2' has no symbol; end it with :SYMBOL, or use --mark CELL or --tally
$ echo $?
2
$ rr-render 3 0,0..0,2:A 2,1..0,1:B
rr-render: 'A' and 'B' are both at 0,1; remove one, or use --last-wins
$ echo $?
2
$ rr-render 0,-1..0,2:A
rr-render: 0,-1 lies before the first row or column; use --fit or --clip
$ echo $?
2
$ yes 0,0 | head -12 | rr-render --tally
rr-render: -: 12 objects cover 0,0, and that count is not one character; write words, as with --to csv
$ echo $?
2
$ yes 0,0 | head -12 | rr-render --tally --to csv
12
$ rr-render --tally --mark X 0,0
rr-render: --tally and --mark do not go together; choose one
$ echo $?
2
$ rr-render 3 0,0..0,4000000000000:A
rr-render: 0,4000000000000 is outside the 3x3 board, which reaches from 0,0 to 2,2; enlarge the board, or use --clip
$ echo $?
2
$ rr-render 3 --clip -4000000000000,-4000000000000..4000000000000,4000000000000:A
A##
#A#
##A
$ printf '0,0..0,4000000000000:A\n#size 1 3 .\n' | rr-render --clip
AAA
$ rr-render 0,0..0,4000000000:A
rr-render: the objects span 1x4000000001 cells, past the limit of 2^28 for a side; check the coordinates, or give a SIZE and --clip
$ echo $?
2
$ rr-render --fit 0,0..4000000000,4000000000:A
rr-render: the objects span 4000000001x4000000001 cells, past the limit of 2^32 for an inferred size; check the coordinates, or give a SIZE
$ echo $?
2
$ rr-render 99999 0,0..0,1:A
rr-render: the board passes the limit of 2^32 cells held whole; work on a part of it
$ echo $?
2
$ echo 0,0..0,1 > wall; gridview --highlight wall --inline ab
gridview: wall:1: --highlight takes no line of places; list its cells, as rr-render --mark X | gridfind X does
$ echo $?
2
$ rr-render --mark X < wall | gridfind X | gridview --highlight - --inline ab > /dev/null
$ gridgen maze 7x21 --seed 3
#####################
#.....#.#.#...#.#.#.#
#####.#.#.###.#.#.#.#
#.#.#.#.#...#.#.....#
#.#.#.#.#.###.#.#.###
#...............#...#
#####################
$ gridgen maze 21x41 | gridcheck --size 21x41 --border '#' --connected . --expect .=399
$ gridgen maze 3 --symbols wall,floor --to csv
wall,wall,wall
wall,floor,wall
wall,wall,wall
$ gridgen maze 4x1
gridgen: a maze has odd sides from 3, not 4x1; try 5x3
$ echo $?
2
$ gridgen maze 3 --weights 1,2
gridgen: --weights works only with random; add that, or leave it out
$ echo $?
2
$ printf 'O.\n..\n' > start; printf '0,1\n5,5\n1,1\n1,0\nq\n' | gridgame --onto start --marks XO; echo
gridgame: -:2: 5,5 is outside the 2x2 board, which reaches from 0,0 to 1,1; try again
O.
..
Enter a coordinate: OX
..
Enter a coordinate: Enter a coordinate: OX
.O
Enter a coordinate: OX
XO
Enter a coordinate: 
$ echo '[[0, "1"]]' > start.json; echo 0,0 | gridgame --onto start.json --marks 10,20; echo
[[0, "1"]]
Enter a coordinate: [[10, "1"]]
Enter a coordinate: 
$ gridgame --onto - < start
gridgame: the moves and --onto cannot both come from standard input; name a FILE for one
$ echo $?
2
$ gridgame 3 --onto start
gridgame: SIZE and --onto do not go together; choose one
$ echo $?
2
$ gridgame --marks ''
gridgame: --marks has no cell; give one for each player, as in XO
$ echo $?
2
$ printf '0,0 -> 0,2\n1,0 ->\n' | rr-render --tally
rr-render: -:2: '1,0 ->' has no place after its arrow; finish the line
$ echo $?
2
$ printf '0,0 -> 0,2 ->\n' | rr-render --mark X
rr-render: -:1: '0,0 -> 0,2 ->' has no place after its arrow; finish the line
$ echo $?
2
$ rr-render --tally 1,0..
rr-render: '1,0..' is not an object, as '0..' is not a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL
$ echo $?
2
