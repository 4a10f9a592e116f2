$ printf '┌─────┬─────┬────┐\n│ 名前  │  n  │ é  │\n├─────┼─────┼────┤\n│ 木木木 │     │ 😀  │\n│     │ 3   │ ｶﾅ │\n│ x   │ 120 │    │\n└─────┴─────┴────┘\n' > sqlite; gridflip none --to json sqlite; gridflip none sqlite | cmp - sqlite
[["名前", "n", "é"], ["木木木", "", "😀"], ["", "3", "ｶﾅ"], ["x", "120", ""]]
$ printf '  名前  |  n  | é  \n--------+-----+----\n 木木木 |     | 😀\n        | 3   | ｶﾅ\n x      | 120 | \n(3 rows)\n\n' > psql; griddiff sqlite psql; gridflip none psql | cmp - psql; gridcut --rows 0..1 --cols 1,0 psql
 n |  名前
---+--------
   | 木木木
(1 row)

$ printf '      The menu       \n┏━━━━━━━━┳━━━━━┳━━━━┓\n┃ 名前   ┃ n   ┃ é  ┃\n┡━━━━━━━━╇━━━━━╇━━━━┩\n│ 木木木 │     │ 😀 │\n├────────┼─────┼────┤\n│        │ 3   │ ｶﾅ │\n├────────┼─────┼────┤\n│ x      │ 120 │    │\n└────────┴─────┴────┘\n      in euros       \n' > rich; griddiff sqlite rich; gridflip transpose rich; gridflip none --to boxed rich
      The menu       
┏━━━━━━┳━━━━━━━━┳━━━━┳━━━━━┓
┃ 名前 ┃ 木木木 ┃    ┃   x ┃
┡━━━━━━╇━━━━━━━━╇━━━━╇━━━━━┩
│ n    │        │ 3  │ 120 │
├──────┼────────┼────┼─────┤
│ é    │ 😀     │ ｶﾅ │     │
└──────┴────────┴────┴─────┘
      in euros       
      The menu       
+--------+-----+----+
| 名前   |   n | é  |
+--------+-----+----+
| 木木木 |     | 😀 |
|        |   3 | ｶﾅ |
| x      | 120 |    |
+--------+-----+----+
      in euros       
$ printf '+--------+---------+-----------+\n| dish   |   price | note      |\n+========+=========+===========+\n| tea    |     2   | hot       |\n+--------+---------+-----------+\n| jam    |    10.5 | sweet one |\n+--------+---------+-----------+\n' > tabulate; gridsub --in-place tea 'green tea' tabulate; cat tabulate; gridfind 2.0..3 tabulate
+-----------+---------+-----------+
| dish      |   price | note      |
+===========+=========+===========+
| green tea |     2   | hot       |
+-----------+---------+-----------+
| jam       |    10.5 | sweet one |
+-----------+---------+-----------+
1	1	2
$ printf '+---+----+\n| n | v  |\n+---+----+\n| a | 10 |\n| b |  2 |\n+---+----+\n2 rows in set (0.01 sec)\n\n' > mysql; gridcut --rows 0,2 mysql; gridcut --cols 0 mysql; cat mysql sqlite | gridfind -c -v x
+---+---+
| n | v |
+---+---+
| b | 2 |
+---+---+
1 row in set (0.01 sec)

+---+
| n |
+---+
| a |
| b |
+---+
2 rows in set (0.01 sec)

6	1
11	2
$ printf '4 4\n1 . | . 4\n. 4 | 1 .\n----+----\n2 . | . 3\n. 3 | 2 .\n' > sudoku; gridflip cw sudoku; gridcut --cols ..2 sudoku; gridsub 4 10 sudoku | sed -n 2p; tr . ' ' < sudoku | gridflip lr | tr ' ' _
4 4
. 2 | . 1
3 . | 4 .
----+----
2 . | 1 .
. 3 | . 4
1 | . | .
. | 4 | 1
--+---+--
2 | . | .
. | 3 | 2
1 | .  | . | 10
4_4
4___|___1
__1_|_4__
----+----
3___|___2
__2_|_3__
$ printf 'X | O | X\n---------\nO | X |\n---------\n  | O | X\n' | gridflip cw | tr ' ' _
__|_O_|_X
---------
O_|_X_|_O
---------
X_|___|_X
$ printf '+---+---+---+\n|   | 1 | 2 |\n+---+---+---+\n| A | x | y |\n| B | z | w |\n+---+---+---+\n' | gridfind --address well w
B2	w
$ for drawing in '+-----+\n| tea |\n+-----+' '+---+---+\n|   |   |\n+---+---+' '+----+----+\n| .. | #. |\n+----+----+' '+---+---+\n| a | b |\n+---+---+\n    |\n    v' '+---+   +---+\n| a |-->| b |\n+---+   +---+' '╔═══╦═══╗\n║ a ║ b ║\n╚═══╝'; do printf "$drawing\n" | damier-decode --size-only; done
3	7
3	9
3	11
5	9
3	13
3	9
$ printf 'a | b\n--|--\n1 | 2\n' | gridflip lr; printf 'a | b\n--+--\n1 | 2\n' | gridflip lr
| b   | a   |
| --- | --- |
| 2   | 1   |
b | a
--+--
2 | 1
$ sed '4s/|/ /2' mysql | gridfind --from boxed a; sed '4s/$/ <-/' mysql | gridfind --from boxed a; echo tea | gridfind --from boxed a; printf ' one \n-----\n   1\n' | gridfind --from boxed 1
gridfind: -:4: this row has 2 bars and the table has 3; draw it like the other rows, or use --from text if it is a drawing
gridfind: -:4: this row has something outside the frame; draw it like the other rows, or use --from text if it is a drawing
gridfind: -: no line has a bar, so there is no boxed table; leave out --from, or name another format
gridfind: -:2: this rule touches no row with a bar; drop the lines that have no bars, or use --from text if it is a drawing
$ echo $?
2
$ for cell in 'a\\nb' ' a' 'a b'; do printf "[[\"$cell\"]]" | gridflip none --to boxed; done; gridsub -F X '|' --inline 'X | O\n-----\nO | X'
gridflip: -:1: the cell 'a\nb' holds a line break, which a boxed table cannot keep; replace it with gridsub, or use --to csv
gridflip: -:1: the cell ' a' starts or ends with a blank, which a boxed table cannot keep; replace it with gridsub, or use --to csv
gridflip: -:1: each cell is as many characters between spaces, which would read back as a cell each; use --to csv
gridsub: --inline:1: the cell '|' holds a bar, and no rule would tell that from the others; replace it with gridsub, or use --to csv
$ echo $?
2
$ (sed 3q mysql; seq 9000 | sed 's/.*/| a | 10 |/'; sed -n 6p mysql) > long; gridfind -c 10 long; cat long mysql | gridfind -c 10; cat long mysql | gridfind --split -c 10; (sed '$d' long; echo '| a   10 |') | gridfind -c 10
gridfind: -:9005: a second table starts here; use --split, or drop what stands above it if it is the rest of the first
gridfind: -:9004: this row has 2 bars and the table has 3; draw it like the other rows, or use --from text if it is a drawing
9000
9000
9000	1
1	2
$ echo $?
2
$ for drawing in 'A X | O\n ---+---\nB O | X' '  a   b   c\n+---+---+---+\n| X | O | O |\n+---+---+---+' '   |   \n X | O \n---+---\n   |   \n O | X '; do printf "$drawing\n" | gridfind -q '|' 2> /dev/null; test $? != 1 || echo "$drawing"; done
$ printf '+---+---+\n|   |   |\n| a | b |\n+---+---+\n| c | d |\n|   |   |\n+---+---+\n' | gridflip none --to json
[["", ""], ["a", "b"], ["c", "d"], ["", ""]]
