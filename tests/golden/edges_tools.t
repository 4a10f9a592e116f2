$ printf 'a日本b\nxy本zw\n' > s; gridfind --from screen -w 日本 -w a日本b -w 本日 s
0	0	a	a日本b	e
0	1	日	日本	e
$ seq 200 > numbers; gridfind --from screen --word-file numbers -w 日本 s
0	1	日	日本	e
$ seq -f '%g 0' 9 > nine; gridsub --from screen --rule-file nine -e '[^a日本] _' s
a日本_
__本__
