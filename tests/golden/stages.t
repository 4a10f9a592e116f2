$ gridsub -e 'a b' --then -e 'b c' --inline ab; gridsub -e 'a b' -e 'b c' --inline ab
cc
bc
$ gridsub -e 'a b' --then -e 'b c' --then -e 'c d' --then --inline abx
ddx
$ gridsub -e 'O. .O' --settle -e 'O/. ./O' --then -e '.O O.' --settle --inline 'O..\n...\n...'
...
O..
...
$ printf '// roll\nO. .O\n  settle\n\nO x\nthen\nx y\n' > rules; gridsub --rule-file rules --then -e 'y z' --inline O..
..z
$ gridsub --rule-file rules -c --header --repeat --inline O..
passes	changed
1	6
$ gridsub --wrap --repeat -c -e '>. .>' --then -e 'v/. ./v' --inline '>.v\n..v'
1	2
$ gridsub -e 'a b' --then -e 'b a' --passes 1000000000000 -c --inline a
1000000000000	2000000000000
$ gridsub -e 'a b' --then -e 'b a' --repeat --inline a
gridsub: --inline:1: the board never settles, but cycles every pass; change the rule, or use --passes N
$ echo $?
2
$ gridsub -e 'a b' --then -e 'b a' --cycle --inline a
0	1	0	0
$ gridsub -e 'a b' -e 'b a' --settle --inline a
gridsub: --inline:1: a stage never settles, but cycles every 2 passes; change its rules, or end it with --then
$ echo $?
2
$ gridsub --then -e 'a b' --inline a
gridsub: --then ends a stage that has no rule; put it after a rule that is given with -e or in a rule file, or leave it out
$ echo $?
2
$ gridsub a b --settle --inline a
gridsub: --settle ends a stage that has no rule; put it after a rule that is given with -e or in a rule file, or leave it out
$ echo $?
2
$ gridsub -e 'a b' --then --settle --inline a
gridsub: --settle ends a stage that has no rule; put it after a rule that is given with -e or in a rule file, or leave it out
$ echo $?
2
$ printf 'a b\nthen\nthen\n' > twice; gridsub --rule-file twice --inline a
gridsub: twice:3: then ends a stage that has no rule; put it after a rule that is given with -e or in a rule file, or leave it out
$ echo $?
2
$ gridsub --life B3/S23 --settle --inline '#'
gridsub: --life and --settle do not go together; choose one
$ echo $?
2
$ printf 'ab\r\ncd' > kept; gridsub -e 'x y' --settle -e 'y z' --in-place kept; printf 'ab\r\ncd' | cmp - kept
$ echo ab > changed; gridsub -e 'a b' --then -e 'b c' --in-place changed; cat changed
cc
$ gridsub --life B3/S23 --cycle --header --inline '...\n###\n...'
start	period	drow	dcol
0	2	0	0
$ printf 'x = 3, y = 3\nbo$2bo$3o!\n' > glider.rle; gridsub --life header --cycle --to json glider.rle
{"start": 0, "period": 4, "drow": 1, "dcol": 1}
$ gridflip lr glider.rle | gridsub --life header --cycle; gridflip tb glider.rle | gridsub --life header --cycle
0	4	1	-1
0	4	-1	1
$ gridsub --life B3/S23:T8 --cycle glider.rle; gridsub --life B3/S23:P8 --cycle glider.rle
0	32	0	0
11	1	0	0
$ printf 'x = 8, y = 3\n6bo$2o$bo3b3o!\n' > diehard.rle; gridsub --life header --cycle --passes 131 diehard.rle
130	1	0	0
$ gridsub --life header --cycle --passes 130 diehard.rle glider.rle
\N	\N	\N	\N	diehard.rle
0	4	1	1	glider.rle
$ echo $?
1
$ printf 'ab\n\nbb\n' | gridsub --split --cycle a b
1	1	0	0	1
0	1	0	0	2
$ gridsub --cycle a b < /dev/null
$ gridsub --life header --repeat glider.rle
gridsub: glider.rle:1: the board never settles, but moves on every 4 passes; use --passes N, or --cycle to see how it moves
$ echo $?
2
$ gridsub --life header --cycle --repeat glider.rle
gridsub: --repeat and --cycle do not go together; choose one
$ echo $?
2
$ gridsub --life header --cycle -c glider.rle
gridsub: -c and --cycle do not go together; choose one
$ echo $?
2
$ gridsub --life header --cycle --in-place glider.rle
gridsub: --in-place and --cycle do not go together; choose one
$ echo $?
2
$ gridsub --life header --header glider.rle
gridsub: --header works only with -c or --cycle; add that, or leave it out
$ echo $?
2
$ gridsub --life header --passes 100000 glider.rle
x = 25003, y = 25003
25000$25001bo$25002bo$25000b3o!
$ gridsub --life header --passes 4 --to json glider.rle; gridsub --life header --passes 8 --to life glider.rle
[[".", ".", ".", "."], [".", ".", "O", "."], [".", ".", ".", "O"], [".", "O", "O", "O"]]
.....
.....
...O.
....O
..OOO
$ gridsub --life header --passes 1000000 glider.rle
gridsub: glider.rle:1: the board passes the limit of 2^32 cells held whole; ask for fewer --passes, or use --wrap
$ echo $?
2
$ printf '*\n*\n*\n' | gridsub --from life --life header --cycle
1	2	0	0
