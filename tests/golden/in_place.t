$ printf '\357\273\277; c\r\nAB\r\n\r\n' > dos; chmod 604 dos; ln -s dos link; gridflip --in-place --comment ';' lr link; od -An -c dos; ls -l dos link | cut -c1-10
 357 273 277   ;       c  \r  \n   B   A  \r  \n  \r  \n
-rw----r--
lrwxrwxrwx
$ printf 'AB\rCD\r' > mac; gridflip --in-place tb mac; od -An -c mac
   C   D  \r   A   B  \r
$ printf 'AB' > open; gridflip --in-place lr open; od -An -c open
   B   A
$ printf '"a\nb",c\r\n' > q.csv; gridflip --in-place lr q.csv; od -An -c q.csv
   c   ,   "   a  \n   b   "  \r  \n
$ printf 'type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n.T\r\n' > m.map; gridflip --in-place cw m.map; tr '\r' '<' < m.map
type octile<
height 2<
width 1<
map<
.<
T<
$ printf 'AA' > same; touch -t 200101010000 same; touch -t 200201010000 later; gridsub --in-place X Y same; ls -t same later
later
same
$ printf 'Title\nAB\n' > titled; gridflip --in-place lr titled open; cat titled open; echo
gridflip: titled:1: 'Title' may be a row or a note; use --skip 1 if it is a note, or --ragged if it is a row
Title
AB
AB
$ printf '#@#\n' > l.xsb; gridcut --in-place --cols 1 l.xsb; cat l.xsb
gridcut: l.xsb: the result would not read back as the same cells, so the file is left as it was; send it to a new file, or say how to read it with --from, -d, --split or --ragged
#@#
$ gridcut --in-place --rows 5 same
gridcut: same: the result has no board, so the file is left as it was; check the options without --in-place
$ echo $?
2
$ gridgen fill 300 > grows; (trap '' XFSZ; ulimit -f 200; gridcut --in-place --pad 200 grows); wc -c < grows | tr -d ' '
gridcut: grows: cannot write: File too large; the file is left as it was
90300
$ printf '\377\376A\0' > wide; gridflip --in-place lr wide
gridflip: wide: --in-place cannot write UTF-16; convert the file to UTF-8 with iconv first
$ echo $?
2
$ gridflip --in-place lr --inline AB
gridflip: --inline: --in-place has no file to write to here; name a FILE, or leave it out
$ echo $?
2
$ gridflip --in-place lr /dev/null
gridflip: /dev/null: --in-place edits only regular files; name one, or leave it out
$ echo $?
2
$ gridflip --in-place lr --to csv same
gridflip: --in-place keeps each file's format; leave out --to, or write to a new file
$ echo $?
2
$ ls -A
dos
grows
l.xsb
later
link
m.map
mac
open
q.csv
same
titled
wide
$ printf 'ab\ncd\n' > mode; chmod 640 mode; gridflip lr --in-place mode; cat mode; ls -l mode | cut -c1-10
ba
dc
-rw-r-----
$ printf '\357\273\277ab\r\ncd\r\n' > windows; gridsub a x --in-place windows; od -An -c windows
 357 273 277   x   b  \r  \n   c   d  \r  \n
$ printf 'ab\ncd' > open; gridflip tb --in-place open; od -An -c open
   c   d  \n   a   b
$ printf 'ab\r\ncd' > open; gridcut --cols 1 --in-place open; od -An -c open
   b  \r  \n   d
$ printf '[[1,2],\r\n[3,4]]\r\n' > w.json; gridflip lr --in-place w.json; od -An -c w.json
   [   [   2   ,       1   ]   ,       [   4   ,       3   ]   ]
  \r  \n
$ printf '#N a\r\nx = 2, y = 1\r\no!\r\n' > w.rle; gridflip lr --in-place w.rle; tr '\r' '~' < w.rle
#N a~
x = 2, y = 1~
bo!~
$ printf 'ab\n' > real; ln -s real pointer; gridflip lr --in-place pointer; test -L pointer && cat real
ba
$ printf 'ab\n' > one; ln one twin; gridflip lr --in-place one; cat one twin
ba
ab
$ printf 'ab\n' > same; ln same witness; gridsub x y --in-place same; test same -ef witness
$ printf 'abc\nd\n' > short; printf 'ab\n' > fine; gridsub a x --in-place short fine
$ cat short fine
xbc
d
xb
$ gridsub a x --ragged --in-place short; cat short
xbc
d
$ gridgen fill 100x100 > big; cp big before; (trap '' XFSZ; ulimit -f 1; gridsub . x --in-place big)
gridsub: big: cannot write: File too large; the file is left as it was
$ echo $?
2
$ cmp big before; ls -A | grep -c damier
0
$ echo $?
1
$ echo ab | gridflip lr --in-place
gridflip: -: --in-place has no file to write to here; name a FILE, or leave it out
$ echo $?
2
$ printf '\377\376a\0b\0' > wide; gridflip lr --in-place wide
gridflip: wide: --in-place cannot write UTF-16; convert the file to UTF-8 with iconv first
$ echo $?
2
$ gridflip lr --in-place --to csv fine
gridflip: --in-place keeps each file's format; leave out --to, or write to a new file
$ echo $?
2
$ gridcut --rows 9 --in-place fine
gridcut: fine: the result has no board, so the file is left as it was; check the options without --in-place
$ echo $?
2
$ cat fine
xb
$ printf '[[1, 2],\n [None, True]]\n' > late.txt; gridflip lr --in-place late.txt; gridflip lr --in-place --from python late.txt; cat late.txt
gridflip: late.txt:2: the result would be JSON, which spells Python's constants otherwise; use --from python
[[2, 1], [True, None]]
$ printf '[[1, 2],\n [nan, 3]]\n' > late.txt; gridflip lr --in-place late.txt; gridflip lr --in-place --from python late.txt; cat late.txt
gridflip: late.txt: the result would lose nan or inf, which JSON has only as strings, so the file is left as it was; send it to a new file
[[2, 1], [3, nan]]
$ printf 'T1\n..\n\nT2\nab\n' > titled; gridcut --split --skip 1 --trim --in-place titled; gridcut --split --skip 1 --board 2 --tiles 1 --in-place titled; gridcut --split --skip 1 --cols 0 --in-place titled; cat titled
gridcut: titled: a board would vanish or become several, so the --skip lines would be out of step; send the result to a new file
gridcut: titled: a board would vanish or become several, so the --skip lines would be out of step; send the result to a new file
T1
.

T2
a
