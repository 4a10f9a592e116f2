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
gridfind: -:1: a range cannot test '1.204,5', whose comma may part thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , for thousands or tr -d . | tr , . for fractions
1	2	1,5
$ echo $?
2
$ printf ',"1,000",q2\nsouth,7,2000\nnorth,"1,204",980\n' > us.csv; gridfind 980 us.csv; gridfind -F 1.. us.csv; gridflip none --to tsv us.csv | tr -d , | gridfind 1000..; gridfind -c 1000.. us.csv
gridfind: us.csv:3: a range cannot test '1,204', whose comma may part thousands or a fraction; pipe it through gridflip none --to tsv, and then tr -d , for thousands or tr -d . | tr , . for fractions
north	q2	980
south	q2	2000
north	1000	1204
$ echo $?
2
$ for tool in 'gridsub --in-place 1000.. big' 'gridsub --cycle 1000.. big' 'gridfind --near 1000.. 7' 'damier-decode --empty ..0' 'gridregions --on 1..' 'gridpath -s 7 --walls 1000..' 'gridcheck --allow 0..' 'gridcut --trim --empty ..0' 'gridpaste --onto n.csv --empty ..0'; do $tool us.csv 2>&1 > /dev/null; done | grep -c "us.csv:3: a range cannot test '1,204'"
9
$ printf '1.5,.5,007\n-2.,1e3,n/a\n3,4,\n' | gridflip none --to json; gridflip none --to json v.csv; gridflip none --numeric --to python v.csv
[[1.5, 0.5, "007"], [-2.0, 1e3, "n/a"], [3, 4, ""]]
[["name", "kind", "version"], ["foo", "lib", "1.10"], ["bar", "bin", "1.1"]]
[["name", "kind", "version"], ["foo", "lib", 1.10], ["bar", "bin", 1.1]]
