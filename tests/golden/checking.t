$ gridcheck --rectangular --size 2x3 --inline 'abc\nab\nabcd'
--inline:2:3: the row has 2 cells; --size wants 3
--inline:3:4: the row has 4 cells; --size wants 3
--inline:1:1: the board has 3 rows, and the first has 3 cells; --size wants 2x3
$ echo $?
1
$ gridcheck --expect P=1 --expect C=1.. --expect '==..0' --inline 'P.\n.P'
--inline:1:1: the board has 2 cells of 'P', the first too many at line 2, column 2; --expect wants 1
--inline:1:1: the board has 0 cells of 'C'; --expect wants at least 1
$ echo $?
1
$ gridcheck --same-count a --same-count b --inline aab
--inline:1:1: the board has 2 cells of 'a' and 1 cell of 'b'; --same-count wants as many of each
$ echo $?
1
$ gridcheck --rectangular < /dev/null
-:1:1: there is no board; the rules want one
$ echo $?
1
$ gridcheck --connected PE --inline 'P.E'
gridcheck: --inline:1: the board has no wall, so nothing would block the way; name its walls with --walls, or give --walls '' if there are none
$ echo $?
2
$ gridcheck --connected 'P#' --inline 'P#'
--inline:1:2: '#' is a wall; --connected wants all in one region
$ echo $?
1
$ printf 'type octile\nheight 1\nwidth 2\nmap\n.x\n' | gridcheck --allow .
-:5:2: 'x' is not allowed; --allow wants one of '.'
$ echo $?
1
$ printf '#####\n;c\n#@  #\n### #\n    #\n#####\n' | gridcheck --comment ';' --enclosed @
-:3:2: '@' can reach the edge, through the leak at line 5, column 1; --enclosed wants it walled in
$ echo $?
1
$ printf '#1 title\n#####\n#@$x \n\t####\n' | gridcheck --from sokoban --allow '#'
-:3:4: 'x' makes this row a note, which no rule can check; Sokoban wants one of '#@+$*.-_ '
-:4:1: '\t' makes this row a note, which no rule can check; Sokoban wants one of '#@+$*.-_ '
$ echo $?
1
$ printf 'a\n\nb\n' > two; griddiff --split -c two --inline a
0	1
1	2
$ echo $?
1
$ printf '\357\273\277;x\nab' > noted; griddiff --exact --comment ';' noted --inline 'ab\n\n'
griddiff: noted: the cells agree with --inline, but the bytes do not: the old has no byte order mark and the new is UTF-8 with a byte order mark, the old has a final newline and the new has no final newline, the old has 1 blank line and the new has 0 blank lines, their notes differ; leave out --exact to accept that
$ echo $?
1
$ printf 'a,b\n' > w.csv; griddiff --to json w.csv --inline 'a'
{"row": 0, "col": 1, "symbol": "b", "old": null}
$ echo $?
1
$ griddiff --show w.csv --inline 'аb'
    --inline   w.csv
0 ! а b      | a b
    ^          ^
0,0: 'а' (U+0430) became 'a' (U+0061)
$ echo $?
1
$ box='+-----+\n| tea  |\n+-----+\n'; printf "$box\351\n" > latin; printf "\0\n$box" > binary; printf '\351\r\0\r' > sound; printf '\377\376a\0\0\330' > odd; cat latin binary sound odd > before
$ gridcheck --lines -q latin binary sound odd
$ echo $?
1
$ gridcheck --lines --mend --in-place latin binary sound odd; cat latin binary sound odd | cmp - before
gridcheck: latin:2: a diagram here would be mended, but the file is not UTF-8 text; convert it with iconv, or leave it out if it is no text
gridcheck: binary:3: a diagram here would be mended, but the file is not UTF-8 text; convert it with iconv, or leave it out if it is no text
$ gridcheck --lines --mend latin; gridcheck --lines --mend sound | cmp - sound; gridcheck --lines --mend --in-place sound odd
gridcheck: latin:2: a diagram here would be mended, but the file is not UTF-8 text; convert it with iconv, or leave it out if it is no text
$ printf '\377\376+\0-\0-\0+\0\n\0|\0a\0|\0\n\0' > wide; gridcheck --lines --mend --in-place wide
gridcheck: wide:2: --in-place cannot write UTF-16; convert the file to UTF-8 with iconv first
$ echo $?
2
