$ printf '"007", b ,"x"\r\n"1",c,"y\r\nz"\n\n' > q.csv; gridsub --in-place -e 'c k' -e 'x u' -e 'b a\,b' q.csv; tr '\r' '<' < q.csv
"007", "a,b" ,"u"<
"1",k,"y<
z"

$ printf 'a, , b\n1, ,2' > pad.csv; gridsub --in-place -e 'a,? ?,x' -e '1,? ?,y' pad.csv; gridsub --in-place x,b '?,' pad.csv; cat pad.csv; echo
a, x, ""
1,y,2
$ printf '\357\273\277"a\nb",c\r"d",e\r' > mac.csv; gridsub --in-place c k mac.csv; od -An -c mac.csv
 357 273 277   "   a  \n   b   "   ,   k  \r   "   d   "   ,   e
  \r
$ printf '"","mon"\n"am", "gym"\n' > r.csv; gridsub --labels --in-place gym art r.csv; cat r.csv
"","mon"
"am", "art"
$ printf '[\n  [1,2, "a\\u00e9"],\n  [3,\n   1, null]\n]' > p.json; gridsub --in-place -e '1 9' -e 'null x' p.json; cat p.json; echo
[
  [9,2, "a\u00e9"],
  [3,
   9, "x"]
]
$ printf '[\n  "\\u2588a\\/",\n  "a\\u2588."\n]\n' > rows.json; gridsub --in-place a '"' rows.json; cat rows.json
[
  "\u2588\"\/",
  "\"\u2588."
]
$ printf "[('a', \"b\"),\n ('b', None),]\n" > l.py; gridsub --from python --in-place b "it's" l.py; gridsub --from python --in-place a x l.py; cat l.py
[('x', "it's"),
 ("it's", None),]
$ printf "['a.', b'.a']\n" > s.py; gridsub --in-place a "'" s.py; cat s.py
['\'.', b'.\'']
$ printf 'array([[1., 0.],\n       [np.int8(0), 1.]], dtype=float32)\n' > np; gridsub --in-place 0 7 np; cat np
array([[1., 7],
       [np.int8(7), 1.]], dtype=float32)
$ printf '[[1, 2],\n [None, .5]]\n' > late; gridsub --in-place 1 9 late; cat late
[[9, 2],
 [None, .5]]
$ printf '[1, 2]\n' > lone; gridsub --in-place 1 x lone; cat lone
gridsub: lone: the new cells do not fit the way in which the file is written, so it is left as it was; send the result to a new file
[1, 2]
$ printf 'name      n\ntea       5\ncoffee  120\n' > cols; gridsub --from spaced --in-place -e 'tea water' -e '5 1000' -e 'coffee jam' -e '120 7' cols; cat cols
name      n
water  1000
jam       7
$ printf '1\t2   3 \n4 5 6\n' > blanks; gridsub -d ' ' --in-place 2 22 blanks; printf 'a::b\nc::a\n' > colons; gridsub -d :: --in-place a x colons; cat blanks colons | tr ' \t' _T
1T22___3_
4_5_6
x::b
c::x
$ printf 'NCOLS 3\nnrows 2\n\nxllcorner 0\nyllcorner 0\ncellsize 1\n1  2.5\n 3 4\n5 6\n' > w.asc; gridsub --in-place -e '1 nan' -e '2.5 2' -e '4 40' w.asc; cat w.asc
NCOLS 3
nrows 2

xllcorner 0
yllcorner 0
cellsize 1
 nan  2
 3 40
5 6.0
$ printf 'P3 2 1 255 1 2 # red\n 3   4 5 6\nby me' > c.ppm; gridsub --in-place '#010203' '#0a0203' c.ppm; printf 'P1 3 1 0 10\n' > b.pbm; gridsub --in-place '#' . b.pbm; cat b.pbm c.ppm; echo
P1 3 1 0 00
P3 2 1 255 10 2 # red
 3   4 5 6
by me
$ printf '| dish   | n |\n|--------|--:|\n| tea    | 2 |\n| coffee |\n\na|b\n-|-\ntea|2\n' > t.md; gridsub --from markdown --in-place -e 'tea,2 #1,' -e 'coffee,? ?,3' t.md; cat t.md
| dish   | n |
|--------|--:|
| #1     |   |
| coffee | 3 |

a|b
-|-
| #1||
$ printf '; 1\n5#|#pb.#|5#\n\n; 2\n4#|#p.#|4#\n\n#-@ .#  \n' > set.sok; gridsub --in-place '$' '*' set.sok; cat set.sok | tr ' ' _
;_1
#####
#@*.#
#####

;_2
4#|#p.#|4#

#-@_.#__
$ printf 'ab\r\ncd\nab\n' > mixed; gridsub --in-place a x mixed; tr '\r' '<' < mixed; printf '!Name: a\nO\n\n.OO\n' > a.cells; gridsub --in-place OO .O a.cells; cat a.cells
xb<
cd
xb
!Name: a
O

..O
$ printf '!Name: b\nOOO\n' > b.cells; gridsub --in-place --life B3/S23 b.cells; cat b.cells
!Name: b
.O.
.O.
.O.
$ printf '"a\r\nb",c\r"x\ry",c\r\n"p\rq",d\n"u\nv",c' > mac.csv; gridsub c z --in-place mac.csv; gridsub -e '?,d o,?' --in-place mac.csv; tr '\r\n' RN < mac.csv; echo
"aRNb",zR"xRy",zRN"o",dN"uNv",z
$ printf 'ab\r' > one; printf 'ab\rba\ncc\r\naa' > many; gridsub a z --in-place one many; cat one many | tr '\r\n' RN; echo
zbRzbRbzNccRNzz
