$ printf 'a日本b\nxy本zw\n' > s; gridfind --from screen -w 日本 -w a日本b -w 本日 s
0	0	a	a日本b	e
0	1	日	日本	e
$ seq 200 > numbers; gridfind --from screen --word-file numbers -w 日本 s
0	1	日	日本	e
$ seq -f '%g 0' 9 > nine; gridsub --from screen --rule-file nine -e '[^a日本] _' s
a日本_
__本__
$ printf 'ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -3.4028234e38\n1 -3.4028235e38\n' > n.asc
$ seq -f '%g 0' 2 10 > nine; gridsub --rule-file nine -e '-3.4028234e38 7' n.asc | tail -n 1
1 7
$ seq -f '%g,7' 200 > pairs; gridfind --word-file pairs -w 1,-3.4028234e38 n.asc
0	0	1	1,-3.4028234e38	e
$ gridsub --from screen --life B3/S23 --symbols 日 s
gridsub: --symbols '日' takes two columns; give a narrow character
$ echo $?
2
$ echo a > old; echo b > new; griddiff -c old absent absent new
griddiff: absent: No such file or directory; check the name
1	new
$ echo $?
2
$ printf ',1\nA,x\n' > plate.csv; gridcut --no-labels --rows A plate.csv; gridcut --labels --rows A plate.csv
gridcut: --rows: 'A' is not a range; write N, N..M, N.. or ..M, in numbers; a name needs --labels or --address
,1
A,x
