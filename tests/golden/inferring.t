$ printf '10 20\n30 40\n' > matrix; gridflip lr --in-place matrix; cat matrix
20 10
40 30
$ printf '2 3\n#..\n.@.\n' | gridflip cw
3 2
.#
@.
..
$ printf 'width 3\nheight 2\n#..\n.@.\n' | gridcut --cols 1..
width 2
height 2
..
@.
$ printf 'size: 2\n#.\n.@\n' | gridcut --pad 1 --fill _
size: 4
____
_#._
_.@_
____
$ printf '2x3\n#..\n.@.\n' | gridflip cw --skip 1
3x2
.#
@.
..
$ printf '\t1, 0,\n\t0, 1,\n' | gridflip lr
	0,1,
	1,0,
$ printf '1 2;\n3 4;\n' | gridflip cw
3 1;
4 2;
$ printf 'ab\r\r\ncd\r\r\n' > doubled; gridflip lr --in-place doubled; tr '\r' R < doubled
baRR
dcRR
$ printf '1;10\n10;1\n' > table; printf '1;10\n' > pattern; gridfind -f pattern table
0	0	1	1	2	none
$ printf '1.0,2\n1,3\n' > numbers; gridfind -c 1 numbers; gridfind -c -F 1 numbers; gridfind -c 1.0 numbers
2
1
2
$ printf 'CATDOGS\nCATX\nDOGS\n' | gridview
-: 3x7
  0123456
0 CATDOGS
1 CATX
2 DOGS
C 2   A 2   T 2   D 2   O 2   G 2   S 2   X 1
$ printf '     \n XXX \n     \n' | gridsub --life B3/S23 | tr ' ' _
__X__
__X__
__X__
$ printf 'a,b\nc,\n' | gridcut --rows 1 | tee row; gridflip none --to json row
c,""
[["c", ""]]
$ printf 'Gen 0\n.#.\n.#.\n\nGen 1\n...\n###\n' | gridfind -c '#'
2	1
3	2
$ printf 'ab\n' > pair; gridcut --tiles 1 --in-place pair; cat pair
a

b
$ printf '3 4\n1 1\n3 4\n....\n.##.\n....\n' | gridcut --rows 1..
2 4
1 1
3 4
.##.
....
