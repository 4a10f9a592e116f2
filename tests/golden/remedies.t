$ printf 'a;b,c\nd;e,f\n' > both; gridfind -c a both
gridfind: both:1: both ';' and ',' cut the rows evenly; name the separator with -d
$ echo $?
2
$ gridflip none --to json -d ';' both; gridflip none --to json -d , both
[["a", "b,c"], ["d", "e,f"]]
[["a;b", "c"], ["d;e", "f"]]
$ printf '1\n1 1\n1 2 1\n' > pascal; gridfind 2 pascal
gridfind: pascal:3: the lines have words between ' ', but not equally many; use --ragged -d ' ' if rows may be short, or --from text if each character is a cell
$ echo $?
2
$ gridfind 2 --ragged -d ' ' pascal; gridfind 2 --from text pascal
2	1	2
2	2	2
$ printf 'a,b\nc,d\ne,f,g\nh,i\n' > wide; gridfind g wide
gridfind: wide:3: this row has 3 cells and the others have 2; quote a word that holds the separator, or use --ragged -d ','
$ echo $?
2
$ gridfind g --ragged -d , wide
2	2	g
$ printf '| 1 | 2 |\n| 3 | 4 |\n' > framed; gridfind 4 framed
gridfind: framed:1: each row has '|' in one place, which may be a frame; drop the frame with tr -d '|[]', or use -d ' ' if it is cells
$ echo $?
2
$ tr -d '|[]' < framed | gridfind 4; gridfind -d ' ' 4 framed
1	1	4
1	3	4
$ printf 'CATDOGS\nCATX\nDOGS\nXXXX\n' > first; gridfind G first
gridfind: first:1: 'CATDOGS' may be a row or a note; use --skip 1 if it is a note, or --ragged if it is a row
$ echo $?
2
$ gridfind --skip 1 G first; gridfind --ragged G first
1	2	G
0	5	G
2	2	G
$ printf '3 2\n1 2\n3 4\n5 6\n' > size; gridfind 6 size
gridfind: size:1: '3 2' may be a row or a note; use --skip 1 if it is a note, or --ragged -d ' ' if it is a row
$ echo $?
2
$ gridfind --skip 1 6 size; gridfind --ragged -d ' ' 6 size
2	1	6
3	1	6
$ printf '1 2\n3 4\n5\n' > last; gridfind -c 5 last
gridfind: last:3: '5' may be a row or a note; use sed 3d if it is a note, or --ragged -d ' ' if it is a row
$ echo $?
2
$ sed 3d last | gridfind -c 5; gridfind --ragged -d ' ' -c 5 last
0
1
$ printf '1,2\n3,4\n\n5\n6\n' > column; gridfind 6 column
gridfind: column:4: the lines from here on may be a board or notes; use --split if they are a board, or sed '4,$d' if they are notes
$ echo $?
2
$ gridfind --split 6 column; sed '4,$d' column | gridflip none
1	0	6	2
1,2
3,4

$ printf 'ab\ncd\nef\n\ngh\nij\n' > gap; gridfind j gap
gridfind: gap:4: a blank line or a note stands between rows; use --split if it ends a board, grep . or --comment if it is nothing, or --ragged if it is a row
$ echo $?
2
$ gridfind --split j gap; grep . gap | gridfind j; gridfind --ragged j gap
1	1	j	2
4	1	j
5	1	j
$ printf 'a,b\nc,d\ne,f\n\ng,h\ni,j\n' > gaps; gridfind j gaps
gridfind: gaps:4: a blank line or a note stands between rows; use --split if it ends a board, grep . or --comment if it is nothing, or --ragged -d ',' if it is a row
$ echo $?
2
$ gridfind --split j gaps; grep . gaps | gridfind j; gridfind --ragged -d , j gaps
1	1	j	2
4	1	j
5	1	j
$ printf 'Level 1\n.A\nB.\n' > titled; gridfind --strict A titled
gridfind: titled:1: 'Level 1' is no row; name it with --skip or --comment, or leave out --strict
$ echo $?
2
$ gridfind --strict --skip 1 A titled; gridfind --strict --comment Level A titled
0	1	A
0	1	A
$ printf '[1 0; 0 7]\n' > matlab; gridfind 7 matlab
gridfind: matlab:1: this is a matrix from MATLAB, which is not read as it stands; use tr -d '[]' | tr ';,' '\n ', or --from text if it is characters
$ echo $?
2
$ tr -d '[]' < matlab | tr ';,' '\n ' | gridfind 7; gridfind --from text 7 matlab
1	1	7
0	8	7
$ printf '%%%%MatrixMarket matrix coordinate real general\n2 2 1\n2 1 7\n' > sparse; gridfind 7 sparse
gridfind: sparse:1: this is Matrix Market, which is not read as it stands; use rr-render ROWSxCOLS --fill 0 --to csv --base 1 --comment % --skip 1, or --from text if it is characters
$ echo $?
2
$ rr-render 2x2 --fill 0 --to csv --base 1 --comment % --skip 1 < sparse
0,0
7,0
$ printf '%%%%MatrixMarket matrix array real general\n2 1\n5\n17\n' > dense; gridfind 17 dense
gridfind: dense:1: this is Matrix Market, which is not read as it stands; use -d ' ' --comment % --skip 1 for its values in one column, or --from text if it is characters
$ echo $?
2
$ gridfind -d ' ' --comment % --skip 1 17 dense
1	0	17
$ printf '#Life 1.06\n-1 0\n0 1\n' > life6; gridfind O life6
gridfind: life6:1: this is Life 1.06, which is not read as it stands; use rr-render --xy --fit --mark O --comment '#', or --from text if it is characters
$ echo $?
2
$ rr-render --xy --fit --mark O --comment '#' < life6
O.
.O
$ printf '#Life 1.05\n#P 0 0\n.*\n**\n' > life5; gridfind -c '*' life5
gridfind: life5:1: this is Life 1.05, which is not read as it stands; use --from life --comment '#' if it has one #P block, or --from text if it is characters
$ echo $?
2
$ gridfind --from life --comment '#' -c '*' life5
3
$ printf 'type octile-corner\nheight 1\nwidth 2\nmap\n.@\n' > corner; gridfind @ corner
gridfind: corner:1: this is a MovingAI map of the type octile-corner, which is not read as it stands; use --skip 4, or --from text if it is characters
$ echo $?
2
$ gridfind --skip 4 @ corner
0	1	@
$ printf 'caf\351\n....\n' > latin; gridfind -c . latin
gridfind: latin:1: the line has bytes that are not UTF-8; use --bytes if every byte is a character, or convert the file with iconv
$ echo $?
2
$ gridfind --bytes -c . latin; iconv -f latin1 -t utf8 latin | gridfind é
4
0	3	é
$ printf 'a,\033[1mb\033[0m\n' > bold.csv; gridfind b bold.csv
gridfind: bold.csv:1: the line has a colour code or another escape sequence; use --from screen, drop it with gridflip none --from screen --to text, or use --from csv if it is text
$ echo $?
2
$ gridfind --from screen b bold.csv; gridfind --from csv -c a bold.csv
0	2	b
1
$ printf 'ab\ncd\n' > one; printf 'ab\ncd\n\nef\ngh\n' > two; gridfind h one two
gridfind: two: this input has several boards, but the first had one, so the records have no board column; use --split
$ echo $?
2
$ gridfind --split h one two; gridfind h two one
1	1	h	2	two
1	1	h	2	two
$ printf 'x = 2, y = 1\n2o\n' > cut.rle; gridfind -c O cut.rle
gridfind: cut.rle:2: the pattern does not end in !, and may be cut off; check that the file is whole, and add the !
$ echo $?
2
$ echo '!' | cat cut.rle - | gridfind -c O
2
$ printf '|dish|price|\n|-|-|\n|a|b|c|\n' > hidden; gridfind c hidden
gridfind: hidden:3: this row has more cells than the header, and GitHub hides the others; write a bar inside a cell as \|, or add a column to the header
$ echo $?
2
$ sed '3s/b|/b\\|/' hidden | gridflip none --to json
[["dish", "price"], ["a", "b|c"]]
$ printf '!Name: x\nO#\n' > foreign; gridfind -c O foreign
gridfind: foreign:2: '#' is not a cell of Life, which has . and O; use --from rle for run lengths, or --from text for other cells
$ echo $?
2
$ gridfind --from text --comment '!' '#' foreign
0	1	#
$ printf 'X.\n.#\n' > mixed; gridflip none --to life mixed
gridflip: mixed:1: Life has one live symbol, but the board has 'X' and '#'; make the dead cells . with gridsub, or use --to text
O.
$ echo $?
2
$ gridsub X . mixed | gridflip none --to life
..
.O
$ printf '2 2\n#.\n..\n' > square; gridcut --rows 0 --in-place square
gridcut: square: the result would lose a note that states the size, and cannot be brought up to date, so the file is left as it was; send it to a new file
$ echo $?
2
$ gridcut --rows 0 square
#.
$ printf '1,\n2#\n' > small; gridsub '#' , --in-place small; gridsub '1' . small
gridsub: small: the result would not read back as the same cells, so the file is left as it was; send it to a new file, or say how to read it with --from, -d, --split or --ragged
.,
2#
$ gridcheck --allow AB. titled
titled:1:1: 'Level 1' is read as a note, which no rule can check; name it with --skip or --comment
$ echo $?
1
$ gridcheck --allow AB. --skip 1 titled
$ printf 'ab\r\ncd\r\nef\r\n\r\ngh\r\n' > dos; gridfind h dos
gridfind: dos:4: a blank line or a note stands between rows; use --split if it ends a board, grep '[^[:space:]]' or --comment if it is nothing, or --ragged if it is a row
$ echo $?
2
$ grep '[^[:space:]]' dos | gridfind h
3	1	h
$ printf 'name,q1,q2\nAl,1,2\nBo,3,4\n,,\nTotal,4,6\n' > totals; gridfind 6 totals
gridfind: totals:4: a blank line or a note stands between rows; use --split if it ends a board, sed 4d or --comment if it is nothing, or --ragged -d ',' if it is a row
$ echo $?
2
$ sed 4d totals | gridfind 6
3	2	6
$ printf '1.5 2.5 3.5\n4.5     6.5\n7.5 8.5 9.5\n' > hole; gridfind 6.5 hole
gridfind: hole:2: this row is blank where the others have a number; put a mark such as . there, or use --from text if each character is a cell
$ echo $?
2
$ sed 's/     /  .  /' hole | gridfind 6.5
1	2	6.5
$ printf '"#####",\n"#.@.#",\n"#####",\n' > strings; gridfind @ strings
gridfind: strings:1: each line is a string and a comma; use cut -d'"' -f2 if each is a row of characters, or --from csv if it is a word
$ echo $?
2
$ cut -d'"' -f2 strings | gridfind @
1	2	@
