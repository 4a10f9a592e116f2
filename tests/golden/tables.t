$ printf ',1,2,3\nA,s1,s2,1\nB,,s5,s6\n' > plate.csv; gridcut --labels --rows B..A --cols -1 plate.csv; gridcut --labels --box B,2,1,2 plate.csv
,3
A,1
B,s6
,2,3
B,s5,s6
$ gridcut --labels --cols 4 plate.csv; printf ',1\nA,x\nA,y\nB,z\n' > twice.csv; gridcut --labels --rows A twice.csv; gridcut --labels --rows B twice.csv
gridcut: plate.csv:2: --cols: no column has the label '4'; check its spelling, or count with --no-labels
gridcut: twice.csv:2: --rows: more than one row has the label 'A'; rename one, or count with --no-labels
,1
B,z
$ gridcut --labels --pad 1 --fill '' plate.csv; gridcut --labels --tiles 2 plate.csv
,,1,2,3,
,,,,,
A,,s1,s2,1,
B,,,s5,s6,
,,,,,
,1,2
A,s1,s2
B,,s5

,3
A,1
B,s6
$ gridpaste --labels --across 1 plate.csv twice.csv; gridpaste --labels --onto plate.csv --at B,3 --inline ',x\ny,new'
,1,2,3
A,s1,s2,1
B,,s5,s6
A,x,,
A,y,,
B,z,,
,1,2,3
A,s1,s2,1
B,,s5,new
$ printf '"a","b"\n"r1",1,2\n"r2",3,4\n' > r.csv; gridflip --strict --labels cw r.csv; gridflip --labels none --to tsv r.csv; gridflip --labels none --to spaced r.csv
r2,r1
a,3,1
b,4,2
	a	b
r1	1	2
r2	3	4
   a b
r1 1 2
r2 3 4
$ printf ';one\n,1\n;two\nA,x\n;three\nB,y\n' | gridsub --labels --comment ';' y z
;one
,1
;two
A,x
;three
B,z
$ gridfind --labels --to python s5 plate.csv; damier-decode --address well --to python --inline '.a'; gridfind --labels --xy --header s5 plate.csv
[('B', '2')]
(1, 2, {'A2': 'a'})
col	row	symbol
2	B	s5
$ gridfind --labels --show --color always s5 plate.csv | tr '\033' E
,1,2,3
A,s1,s2,1
B,,E[1mE[7mE[31ms5E[0m,s6
$ gridview --labels plate.csv; gridfind --labels s5 plate.csv | gridview --labels --highlight - plate.csv | sed -n 4p
plate.csv: 2x3
  1  2  3
A s1 s2 1
B ∅  s5 s6
counts: s1 ×1   s2 ×1   1 ×1   ∅ empty ×1   s5 ×1   s6 ×1
B  ∅  [s5] s6
$ gridgen fill 2x28 | gridview --address chess
-: 2x28
  a                         aa
  abcdefghijklmnopqrstuvwxyzab
2 ............................
1 ............................
. 56
$ gridcheck --labels --allow s1,s2,s5,s6, plate.csv
plate.csv:2:4: '1' is not allowed; --allow wants one of 's1,s2,s5,s6,'
$ echo $?
1
$ gridregions --labels --containing B,2 plate.csv; echo 'A 1 B 3' | gridpath --labels --walls s2 --pairs - plate.csv
B	2	s5	1	4	B	2	1	1	0
A	1	s1	3	B	3
$ echo 'a1 b2' | gridpath --address chess --header --pairs - --inline '..\n..'
place	symbol	distance	goal
a1	.	2	b2
$ sed s/s6/s9/ plate.csv | griddiff --show --labels plate.csv -; sed '$d' plate.csv | griddiff --labels plate.csv -
griddiff: -:2: a row has the label none where plate.csv has 'B'; compare them as cells with --no-labels
    plate.csv   -
A   s1 s2 1   | s1 s2 1
B ! ∅  s5 s6  | ∅  s5 s9
          ^^          ^^
$ echo $?
2
$ gridfind --labels x --inline 'a,b'; gridfind --labels --base 1 x plate.csv; gridfind --labels --from rle x plate.csv
gridfind: --inline:1: the table has only one row, which would be its labels; leave out --labels to read it as cells
gridfind: --base and --labels do not go together; choose one
gridfind: plate.csv: a board in the format rle has no labels; leave out --labels, or name another format with --from
$ echo $?
2
$ gridfind --labels --address sheet s1 plate.csv; gridgen fill 1x26 | gridfind --address go .
gridfind: plate.csv:2: the label 'A' of a row is no part of an address such as B7; choose another style, leave out --address, or read it with --no-labels
gridfind: -:1: Go's letters reach only 25 columns; use --address chess
$ echo $?
2
$ gridcut --address chess --rows 2.. --cols c..b --inline 'abc\ndef\nghi'; gridcut --address chess --box a1:a4 --inline 'abc\ndef\nghi'
gridcut: --inline:1: --box starts at a4, outside the board; start it at a3, or below or right of that
bc
ef
$ echo $?
2
$ rr-render --address chess 2 c1:x; rr-render --address sheet --fill . A1..C3:x; rr-render --address sheet 1,1:x; rr-render --address sheet B2
rr-render: c1 is outside the 2x2 board, which reaches from a2 to b1; enlarge the board, or use --clip
rr-render: '1' is not a place; write an address such as B7
rr-render: 'B2' has no symbol; end it with :SYMBOL, or use --mark CELL
x..
.x.
..x
$ echo $?
2
$ printf 'B,10,x\nAA,9,y\nZ,09.5,"p,q"\n' | rr-render --labels; rr-render --labels tea,mon:1,5; printf 'v;y;x\n7;b;a\n' | rr-render --labels
,9,09.5,10
B,,,x
Z,,"p,q",
AA,y,,
,mon
tea,"1,5"
,a
b,7
$ printf 'box,toy,car\n' | rr-render --labels; printf 'a,b,c,d\n' | rr-render --labels
rr-render: -:1: 'a,b,c,d' has 4 fields, which is not a place and a symbol; write ROW,COL, then :SYMBOL, or name the columns in a first line
,toy
box,car
$ echo $?
2
$ printf 'x\r\n\r\n|a|b|\r\n|-|-|\r\n|1|2|\r\n\r\n- c|d\r\n  -:|-\r\n  3\r\n\r\nend' > two.md; gridsub --from markdown --in-place 3 three two.md; tr '\r' '<' < two.md; echo
x<
<
|a|b|<
|-|-|<
|1|2|<
<
- c|d<
  -:|-<
  three<
<
end
$ printf '|a|\n|-|\n|1|2|\n' | gridflip none --from markdown
gridflip: -:3: this row has more cells than the header, and GitHub hides the others; write a bar inside a cell as \|, or add a column to the header
$ echo $?
2
$ printf '|n|a|b|\n|-|:-:|-:|\n|r|1|2|\n' | gridflip lr --from markdown --labels
| n   |   b |  a  |
| --- | --: | :-: |
| r   |   2 |  1  |
$ printf '%s\n' 'a|b,<i>,&amp;,a\*,`x,2*3' | gridflip none --from csv -d , --to markdown
| a\|b | \<i\> | \&amp; | a\\\* | `x  | 2*3 |
| ---- | ----- | ------ | ----- | --- | --- |
$ printf '"a\nb"\n' | gridflip none --from csv --to markdown
gridflip: -:1: the cell 'a\nb' holds a line break, which a Markdown table cannot; replace it with gridsub, or use --to csv
$ echo $?
2
$ printf 'ab\ncd\n' > drawn.fen; gridfind d drawn.fen; echo 'k1/1K w KQ a3' > real.fen; gridcut --rows 0..1 real.fen; gridcheck --allow k. real.fen
1	1	d
k1/1K w KQ a3
real.fen:1:2: 'K' is not allowed; --allow wants one of 'k.'
$ echo $?
1
$ echo 'k1/1K[Q]' | gridfind --from fen k; echo '99999999999/1' | gridfind --from fen k; gridgen identity 2 --to fen
gridfind: -:1: the position passes the limit of 2^28 squares; check the numbers
gridgen: '1' is no square of FEN; make it a letter or . with gridsub
0	0	k	1
$ echo $?
2
$ printf 'intro\n\n|a|b|\n|-|-|\n\nmid\n\n|c|\n|-|\n\nend\n' > h.md; gridcut --from markdown --board 1 --cols 0 --in-place h.md; cat h.md
intro

| a   |
| --- |

mid

|c|
|-|

end
$ printf '|a|\n|-:|\n' > right.md; gridpaste --from markdown h.md right.md; echo 'a~b~c,1 ~ 2 ~ 3' | gridflip none --from csv --to markdown
| a   | c   |   a |
| --- | --- | --: |
| a\~b\~c | 1 ~ 2 ~ 3 |
| ------- | --------- |
$ printf '   a  b\nr  1  2\n' > blanks; gridfind --labels 1 blanks; gridfind --labels --from spaced 1 blanks
r	a	1
r	a	1
$ printf ',a\nx,1\n' | gridflip none --from csv --to spaced; gridpath --labels -s A,9 -g B,3 plate.csv
gridpath: plate.csv:1: --start: no column has the label '9'; check its spelling, or count with --no-labels
  a
x 1
$ echo $?
2
$ rr-render --address chess 3 --fill . --at b2 a1:K; gridfind --no-labels 0..2 plate.csv
...
.K.
...
0	1	1
0	2	2
1	3	1
$ printf 'a,b\nr1,1,2\nr2,3\n' | gridflip tb --labels --ragged
,a,b
r2,3
r1,1,2
$ printf 'id,a,b,c\nr1,1,2\nr2,3,4\n' > notes.csv; gridflip tb --labels --ragged --in-place notes.csv
gridflip: notes.csv:1: the result would lose the label 'c', which no row reaches, so the file is left as it was; send it to a new file
$ echo $?
2
$ sed '2s/$/,/' notes.csv | gridflip tb --labels --ragged
id,a,b,c
r2,3,4
r1,1,2,
$ printf '|a|\n|-|\n|1|\n\n|a|b|\n|-|-|\n' | gridfind --from markdown --labels 1
gridfind: -:3: the table has only one column, which would be its labels; leave out --labels to read it as cells
$ echo $?
2
$ rr-render --labels --address well --fit B2:x C4:y
,2,3,4
B,x,,
C,,,y
$ rr-render --labels --address chess --fit b2:x c4:y
,b,c
4,,y
3,,
2,x,
$ rr-render --labels --address go --fit H2:x J2:y
,H,J
2,x,y
$ rr-render --labels --address chess 2x2 a1:x
,a,b
2,,
1,x,
$ printf ',01,02\na,x,y\n' | rr-render --labels --onto - --address well A2:z
,01,02
a,x,z
$ printf '|a|b|\n|-|-|\n|c|d|\n' > one.md; printf 'Intro\n\n|e|\n|-|\n\n- item\n' > two.md; gridsub --from markdown x y one.md two.md one.md | gridflip none --from markdown --to json
[["a", "b"], ["c", "d"]]
[["e"]]
[["a", "b"], ["c", "d"]]
$ printf '1. x\n\n    |i|j|\n    |-|-|\n' > list.md; gridcut --from markdown --board 1 list.md; gridflip lr --from markdown list.md
| i   | j   |
| --- | --- |
1. x

    | j   | i   |
    | --- | --- |
$ printf ',New York,Oslo\nversion1,.,.\nSan Jose,.,.\n' > towns.csv; printf 'version1\tNew York\tSan Jose\tOslo\nSan Jose, Oslo, version1, Oslo\nversion1 Oslo version1 Oslo\n' | gridpath --labels --pairs - towns.csv
version1	New York	.	2	San Jose	Oslo
San Jose	Oslo	.	1	version1	Oslo
version1	Oslo	.	0	version1	Oslo
$ printf ',1\nA,x\nB,y\nC,z\n' > abc.csv; sed 's/C/3/' abc.csv | griddiff --labels abc.csv -; sed 's/1/2/' abc.csv | griddiff --labels abc.csv -
griddiff: -:4: a row has the label '3' where abc.csv has 'C'; compare them as cells with --no-labels
griddiff: -:1: a column has the label '2' where abc.csv has '1'; compare them as cells with --no-labels
$ echo $?
2
$ sed 's/C/3/' abc.csv | gridfind --labels --address well x
gridfind: -:4: the label '3' of a row is no part of an address such as B7; choose another style, leave out --address, or read it with --no-labels
$ echo $?
2
$ printf 'ab\ncd\n\nab\ncd\nef\n' > sizes; for form in '' -c --cells; do gridregions --split --address chess --containing a1 $form sizes; done
a1	c	1	4	a1	1	1	0	1
a1	e	1	4	a1	1	1	0	2
1	1
1	2
a1	c	1	1
a1	e	1	2
$ for below in '[^1]: A note' '<img src="p.png">' '    code' '2. two' '<b>x</b>|y' '==='; do printf '|a|b|\n|-|-|\n|x[^1]|tea|\n%s\n' "$below" | damier-decode --from markdown --size-only; done
2	2	1
2	2	1
2	2	1
2	2	1
3	2	1
3	2	1
$ printf '|a|b|\n|-|-|\n|x[^1]|tea|\n[^1]: A note\n' > foot.md; gridcut --from markdown --cols 1 --in-place foot.md; cat foot.md
| b   |
| --- |
| tea |
[^1]: A note
$ printf 'Prices:\n  a | b\n--\t|--\nx\\\\|y | tea\n\n> Quoted\n>  c | d\n> -|-\n\n- [ ] e | f\n  -|-\n' | gridflip none --from markdown --to json
[["a", "b"], ["x\\|y", "tea"]]
[["c", "d"]]
[["[ ] e", "f"]]
