$ printf '1,1.0\n1.00,2\n' > n.csv; for cell in 1 1.0 1e0; do gridfind -c $cell n.csv; done; gridfind -c -F 1 n.csv; gridfind -c -F --numeric 1 n.csv; gridfind -c -F 1..2 n.csv
3
3
3
1
3
0
$ echo $?
1
$ for format in tsv spaced markdown json python asc; do gridflip none --to $format n.csv | gridfind -c 1.0 | cut -f1; done
3
3
3
3
3
3
$ printf '"1","1.0"\n"1.00","2"\n' | gridfind -c 1; printf ',x\nA,1.0\nB,1\n' | gridfind -c 1; printf 'low,high\n1,1.0\n' | gridfind -c 1; printf '[["low", "high"], [1, 1.0]]' | gridfind -c 1
3
2
2
2
$ printf 'name,kind,version\nfoo,lib,1.10\nbar,bin,1.1\n' > v.csv; gridfind -c 1.1 v.csv; gridfind -c --numeric 1.1 v.csv; gridfind -c 1..2 v.csv; echo '[["1.10", "1.1"]]' | gridfind -c 1.1
1
2
2
1
$ printf ';1;2\nA;0,4;1,75\nB;2,5;3\n' > de.csv; gridfind 1.. de.csv; gridfind 0,5..2 de.csv; gridfind 2.50 de.csv; printf ',1,2\nA,.4,1.75\nB,2.5,3\n' | griddiff de.csv -; gridflip none --to json de.csv
A	2	1,75
B	1	2,5
B	2	3
A	2	1,75
B	1	2,5
[["", 1, 2], ["A", 0.4, 1.75], ["B", 2.5, 3]]
$ printf 'town;river;km\nAu;Inn;1,5\n' | gridfind 1..2; printf '1.204,5;7\n8;9\n' | gridfind 1000..
gridfind: -:1: '1.204,5' cannot be compared with a number, since it is not clear whether it has thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , if commas part thousands, or else tr -d . | tr , .
1	2	1,5
$ echo $?
2
$ printf ',"1,000",q2\nsouth,7,2000\nnorth,"1,204",980\n' > us.csv; gridfind 980 us.csv; gridfind -F 1.. us.csv; gridflip none --to tsv us.csv | tr -d , | gridfind 1000..; gridfind -c 1000.. us.csv
gridfind: us.csv:3: '1,204' cannot be compared with a number, since it is not clear whether it has thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , if commas part thousands, or else tr -d . | tr , .
north	q2	980
south	q2	2000
north	1000	1204
$ echo $?
2
$ for tool in 'gridsub --in-place 1000.. big' 'gridsub --cycle 1000.. big' 'gridfind --near 1000.. 7' 'damier-decode --empty ..0' 'gridregions --on 1..' 'gridpath -s 7 --walls 1000..' 'gridcheck --allow 0..' 'gridcut --trim --empty ..0' 'gridpaste --onto n.csv --empty ..0'; do $tool us.csv 2>&1 > /dev/null; done | grep -c "us.csv:3: '1,204' cannot be compared"
9
$ printf '1.5,.5,007\n-2.,1e3,n/a\n3,4,\n' | gridflip none --to json; gridflip none --to json v.csv; gridflip none --numeric --to python v.csv
[[1.5, 0.5, "007"], [-2.0, 1e3, "n/a"], [3, 4, ""]]
[["name", "kind", "version"], ["foo", "lib", "1.10"], ["bar", "bin", "1.1"]]
[["name", "kind", "version"], ["foo", "lib", 1.10], ["bar", "bin", 1.1]]
$ gridfind 2000 us.csv; gridfind 1204 us.csv; gridfind 1.204 us.csv; printf '2,5;7\n15.000;0.125\n' > dots; gridfind 0.125 dots; gridfind 15000 dots
gridfind: us.csv:3: '1,204' cannot be compared with a number, since it is not clear whether it has thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , if commas part thousands, or else tr -d . | tr , .
gridfind: us.csv:3: '1,204' cannot be compared with a number, since it is not clear whether it has thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , if commas part thousands, or else tr -d . | tr , .
gridfind: dots:2: '15.000' cannot be compared with a number, since it is not clear whether it has thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , if commas part thousands, or else tr -d . | tr , .
south	q2	2000
1	1	0.125
$ echo $?
2
$ printf '(3),2\n4,5.5-\n' > books; gridfind 2 books; gridfind -e -3 books; gridfind -e -5.5 books; gridflip none --to tsv books | tr '(' - | tr -d ')' | sed -E 's/([0-9.,]+)-(\t|$)/-\1\2/g' | gridfind ..0
gridfind: books:1: '(3)' cannot be compared with a number, since it is not clear whether it is negative; pipe it through gridflip none --to tsv, and then tr '(' - | tr -d ')' if it is
gridfind: books:2: '5.5-' cannot be compared with a number, since it is not clear whether it is negative; pipe it through gridflip none --to tsv, and then sed -E 's/([0-9.,]+)-(\t|$)/-\1\2/g' if it is
0	1	2
0	0	-3
1	1	-5.5
$ printf '−3;１２\n1 200,5;15 000\n1 2;12 34\n' > typeset; gridfind ..20000 typeset; gridfind 12 typeset; gridflip none --to json typeset
0	0	−3
0	1	１２
1	0	1 200,5
1	1	15 000
0	1	１２
[[-3, 12], [1200.5, 15000], ["1 2", "12 34"]]
$ seq 100000 | sed 's/^40000$/-5.0/; s/^70000$/-5/; s/^10$/2e5/; s/^90000$/200000/' | paste -d , - - - - | gridview --ramp | tail -n 1
from -5.0 to 200000
