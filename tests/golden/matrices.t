$ gridgen identity 2 --to json | gridfind --strict 1
0	0	1
1	1	1
$ printf '[[7 0]\n [0 7]]\n' | gridflip --strict lr
[[0, 7], [7, 0]]
$ printf "['X', 'O']\n['.', 'X']\n" | gridflip --strict cw
[".", "X"]
["X", "O"]
$ printf '[1, 2]\n[3, 4]\n' > rows; gridflip tb rows; gridflip tb --from python rows; gridcut --cols 0 rows
[3, 4]
[1, 2]
[[3, 4], [1, 2]]
[[1], [3]]
$ printf "['X', 'O']\n['.', 'X']\n" | gridcut --rows 0
[["X", "O"]]
$ printf "['ab']\n['cd']\n" | gridfind --split --from python c
0	0	c	2
$ echo '[[True, None]]' | gridsub None False; echo '[[true, null]]' | gridsub null false; echo '[[1, "a"]]' | gridsub a true
[[True, False]]
[[true, false]]
[[1, "true"]]
$ printf 'Matrix([\n[1, 0],\n[0, 7]])\n' | gridfind --strict 7
1	1	7
$ printf '[\n  [\n    1,\n    7\n  ]\n]\n' | gridfind --strict 7
0	1	7
$ printf '["ab",\n "cd"]\n' | gridflip cw
["ca", "db"]
$ printf '%s\n' '[["a\/b"]]' | gridflip none --to tsv; printf '%s\n' "[['a\\/b']]" | gridflip none --to tsv
a/b
a\/b
$ echo '[[NaN, -Infinity, "a\/b"]]' | gridflip lr --from json
[["a/b", -Infinity, NaN]]
$ gridgen fill 1x3000 --symbols 10 --to json | gridfind --strict -c 10; (printf '["'; gridgen fill 1x5000 | tr -d '\n'; echo '"]') | gridfind --strict -c .
3000
5000
$ for row in '[[]]..' '[Z][M]' '[1][2]' '[[1]].' '[1]' '[]'; do gridfind -c '[' --inline "$row" 2>/dev/null; done
2
2
2
2
1
1
$ for option in --ragged --bytes '--comment=;'; do echo '[[1, 0]]' | gridfind $option 0 2>/dev/null; done
0	5	0
0	1	0
0	1	0
$ printf '[[1. 0.5]\n [1 1.0]]\n' > eye; gridfind -c 1 eye; gridfind -c 1.0 eye; gridfind -c --numeric 1.0 eye; gridfind ..0.7 eye
3
3
3
0	1	0.5
$ echo '[[1, 0.50], [1e0, 1]]' > same; griddiff eye same; griddiff -c --exact eye same
4
$ echo $?
1
$ printf '1.0,2.5\n-3,007\n' > n.csv; gridfind 1 n.csv
0	0	1.0
$ gridfind --numeric -e 1 -e 7 n.csv; gridsub --numeric '[..0,2..]' x n.csv; gridfind --numeric -p '1,2..' n.csv
0	0	1.0
1.0,x
x,007
0	0	1.0	1	2	none
$ gridfind --numeric 5..1 n.csv
gridfind: the range '5..1' holds no number; put the lower end first
$ echo $?
2
$ gridfind --numeric 1 --inline 123
gridfind: --inline: --numeric is for words, and these cells are characters; name the separator with -d, or the format with --from, or write a class such as [1-5]
$ echo $?
2
$ echo '[1 0; 0 7]' > m; gridfind -c 7 m; tr -d '[]' < m | tr ';,' '\n ' | gridfind --strict -d ' ' --strip 7
gridfind: m:1: this is a matrix from MATLAB, which is not read as it stands; use tr -d '[]' | tr ';,' '\n ', or --from text if it is characters
1	1	7
$ echo '[[X, O], [O, 7]]' > m; gridfind -c 7 m; tr -d '[ ' < m | tr ']' '\n' | sed 's/^,//' | gridfind --strict -d , 7
1
1	1	7
$ echo '{{1, 0}, {0, 7}};' > m; gridfind -c 7 m; tr '{};' '[] ' < m | gridfind --strict --from python 7
1
1	1	7
$ printf '     [,1] [,2]\n[1,]    1    0\n[2,]    0    7\n' > m; gridfind -c 7 m; sed '1d; s/.*,]//' m | gridfind --strict -d ' ' 7
1
1	1	7
$ printf '%%%%MatrixMarket matrix coordinate integer general\n2 2 1\n2 2 7\n' > m; gridfind --strict 7 m; rr-render 2x2 --fill 0 --to csv --base 1 --comment % --skip 1 < m
gridfind: m:1: this is Matrix Market, which is not read as it stands; use rr-render ROWSxCOLS --fill 0 --to csv --base 1 --comment % --skip 1, or --from text if it is characters
0,0
0,7
$ printf '#Life 1.06\n0 -1\n1 0\n' > m; gridfind --strict 7 m; rr-render --xy --fit --mark O --comment '#' < m
gridfind: m:1: this is Life 1.06, which is not read as it stands; use rr-render --xy --fit --mark O --comment '#', or --from text if it is characters
O.
.O
$ printf '#Life 1.05\n#P 0 0\n.*\n*\n' > m; gridfind --strict 7 m; gridflip none --strict --from life --comment '#' --to text m
gridfind: m:1: this is Life 1.05, which is not read as it stands; use --from life --comment '#' if it has one #P block, or --from text if it is characters
.*
*.
$ printf 'type octile-corner\nheight 1\nwidth 2\nmap\n.@\n' > m; gridfind --strict @ m; gridfind --strict --skip 4 @ m
gridfind: m:1: this is a MovingAI map of the type octile-corner, which is not read as it stands; use --skip 4, or --from text if it is characters
0	1	@
