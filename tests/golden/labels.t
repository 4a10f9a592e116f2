$ printf ',1,2,3\nA,ctl,1,x\nB,y,y,hit\n' > plate.csv; gridfind hit plate.csv; gridfind --address well hit plate.csv; gridfind --no-labels hit plate.csv
B	3	hit
B3	hit
2	3	hit
$ for format in tsv spaced markdown json python; do gridflip none --to $format plate.csv | gridfind hit; done
B	3	hit
B	3	hit
B	3	hit	1
B	3	hit
B	3	hit
$ printf 'hit,b\nc,d\n' > bare.csv; gridfind hit plate.csv bare.csv plate.csv; damier-decode plate.csv bare.csv | grep -c '^#size'
B	3	hit	plate.csv
0	0	hit	bare.csv
B	3	hit	plate.csv
1
$ printf 'Well,1,2\nA,a,b\nB,c,d\n' > named.csv; gridfind d named.csv; gridfind --address well d named.csv
2	2	d
B2	d
$ gridfind --base 1 hit plate.csv; gridfind --address sheet hit plate.csv; gridfind --labels --no-labels hit plate.csv; gridflip lr --under-labels --no-labels plate.csv; gridcut --rows 0 plate.csv
gridfind: plate.csv:2: the table has labels, so --base does not apply; leave out --base, or use --no-labels to count them as cells
gridfind: plate.csv:2: the label 'A' of a row is no part of an address such as B7; choose another style, leave out --address, or read it with --no-labels
gridfind: --labels and --no-labels do not go together; choose one
gridflip: --under-labels and --no-labels do not go together; choose one
gridcut: plate.csv:2: --rows: no row has the label '0'; check its spelling, or count with --no-labels
$ echo $?
2
$ griddiff plate.csv bare.csv; griddiff bare.csv plate.csv; gridpaste bare.csv plate.csv
griddiff: bare.csv:1: this board has no labels where plate.csv has some; use --labels if both have them, or --no-labels to compare all as cells
griddiff: plate.csv:2: this board has labels where bare.csv has none; use --labels if both have them, or --no-labels to compare all as cells
gridpaste: board 1 has no labels, but another has; use --labels if all have them, or --no-labels to join all as cells
$ echo $?
2
$ printf ',4\nA,a\nB,b\n' > p.csv; printf ',5\nB,b2\nA,a2\n' > q.csv; gridpaste plate.csv p.csv; gridpaste p.csv q.csv; gridpaste --across 1 p.csv q.csv
gridpaste: one row has the label 'A' in board 1 and 'B' in board 2; put them in one order with gridcut --rows or --cols, or join all as cells with --no-labels
gridpaste: one column has the label '4' in board 1 and '5' in board 2; put them in one order with gridcut --rows or --cols, or join all as cells with --no-labels
,1,2,3,4
A,ctl,1,x,a
B,y,y,hit,b
$ echo $?
2
$ gridpaste --onto plate.csv --at A,1 bare.csv; gridpaste --onto plate.csv --at A,1 q.csv
,1,2,3
A,hit,b,x
B,c,d,hit
,1,2,3
A,b2,1,x
B,a2,y,hit
$ printf '\t1\t2\nA\ta\tb\tod\nB\tc\td\tod\n' > reader.txt; gridfind --address well d reader.txt; gridflip 180 --under-labels reader.txt; gridflip cw --under-labels reader.txt; gridflip lr reader.txt | gridfind --address well d
B2	d
	1	2
A	d	c	od
B	b	a	od
	1	2
A	c	a	od
B	d	b	od
B2	d
$ gridsub --in-place d e reader.txt; cat reader.txt
	1	2
A	a	b	od
B	c	e	od
$ printf '"a","b"\n"r1",1,2\n"r2",3,4\n' | gridflip lr | tee r.csv; gridfind 3 r.csv; printf '"a" "b"\n"r1" 1 20\n"row2" 3 4\n' | gridflip lr | tee r.txt; gridfind 3 r.txt
"b","a"
r1,2,1
r2,4,3
r2	a	3
 b a
r1 20 1
row2 4 3
row2	a	3
$ printf 'Reader,X9,,,\nFilter,600,nm,band,9\n,,1,2,\n,A,.1,.2,\n,B,.3,.4,\nEnd Time:,12:00,,,\n' > export.csv; gridflip 180 --under-labels export.csv; gridcut --board 1 export.csv | gridfind .4; gridfind --strict .4 export.csv
gridfind: export.csv:1: 'Reader,X9,,' is no row; name it with --skip or --comment, or leave out --strict
Reader,X9,,,
Filter,600,nm,band,9
,,1,2,
,A,.4,.3,
,B,.2,.1,
End Time:,12:00,,,
B	2	.4
$ echo $?
2
$ printf 'Report\n,n,n\nday,mon,tue\nnorth,3,5\n' > two.csv; gridfind --labels 5 two.csv; gridfind --labels --skip 2 5 two.csv
gridfind: two.csv:2: the labels of the columns repeat, and a second row of names follows; use --skip 2 to take the second as the labels, or --ragged if it is cells
north	tue	5
$ (echo ,1,2; sleep 0.7; echo A,a,b; echo B,c,d) | gridfind d
B	2	d
$ gridfind hit plate.csv | gridview --highlight - plate.csv plate.csv | grep -c '\[hit\]'; gridregions --containing B,1 plate.csv; gridpath --walls x -s A,1 -g hit --length plate.csv
2
B	1	y	2	6	B	1	1	2	0
3
$ (echo ,n,sq; seq 30000 | sed 's/.*/r&,&,x/') > long.csv; gridfind 29999 long.csv; gridfind -p '29998/29999' long.csv; gridsub x y long.csv | tail -1; gridcut --cols n long.csv | damier-decode | tail -1
r29999	n	29999
r29998	n	29998	2	1	none
r30000,30000,y
r30000	n	30000
$ damier-decode plate.csv | rr-render | cmp - plate.csv; damier-decode --header plate.csv | rr-render | cmp - plate.csv; damier-decode --to json plate.csv | rr-render | cmp - plate.csv; rr-render tea,mon:1 jam,tue:2
,mon,tue
tea,1,
jam,,2
$ for names in sample,day,od600 Max,May,score x,y,v; do printf '%s\na,mon,1\nb,tue,2\n' $names | rr-render; done
,mon,tue
a,1,
b,,2
,mon,tue
a,1,
b,,2
,a,b
mon,1,
tue,,2
$ printf ',sample,day,value\n0,a,mon,1\n' | rr-render; printf '"sample" "day" "value"\n"1" "a" "mon" 1\n' | rr-render; printf 'row,col,od600\n0,1,5\n' | rr-render
,mon
a,1
,mon
a,1
.5
$ printf 'am,mon,n/a\nam,tue,3\npm,mon,4\n' | rr-render; printf 'Max,May,x\nAnn,June,y\n' | rr-render; printf 'x,y,hit\nx,z,miss\n' | rr-render; printf 'A 1\nB 2\nA 1\n' | rr-render --tally
,mon,tue
am,n/a,3
pm,4,
,May,June
Max,x,
Ann,,y
,y,z
x,hit,miss
,1,2
A,2,
B,,1
$ printf 'A,1,x\n' | rr-render --no-labels; printf 'A,1,x\n' | rr-render --fit; printf 'Level 1 objects\n0 1 F\n' | rr-render; printf 'position,symbol,note\n2,F,boat\n' | rr-render; printf '0,1:a,b\n' | rr-render --to csv
rr-render: -:1: 'A,1,x' is not an object, as it does not start with a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
rr-render: -:1: 'A,1,x' is not an object, as it does not start with a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
rr-render: -:1: 'Level 1 objects' is not an object, as it does not start with a whole number; write POSITION:SYMBOL or ROW,COL:SYMBOL, or drop the line, as with grep -v or tail -n +2
rr-render: -:2: a position needs the board's size; give a SIZE, --onto or a #size line, or write ROW,COL:SYMBOL
.,"a,b"
$ printf ',1.0,2E+00\nA,a,b\nB,c,d\n' > floats.csv; gridfind --address well d floats.csv; gridcut --address well --cols 2 floats.csv; printf ',1,,3\nA,a,b,c\nB,d,e,f\n' | gridfind --labels --address well e
gridfind: -:1: the label '' of a column is no part of an address such as B7; choose another style, leave out --address, or read it with --no-labels
B2	d
,2E+00
A,b
B,d
$ echo $?
2
$ printf 'a,mon,NA\nb,tue,2\n' | rr-render; printf 'a,mon,\nb,tue,2\n' | rr-render; printf 'sample,day,value\na,mon,NA\nb,tue,2\n' | rr-render
,mon,tue
a,NA,
b,,2
,mon,tue
a,,
b,,2
,mon,tue
a,NA,
b,,2
$ printf ',1,2\nA,1,2\nB,3,4\n' | gridcut --pad 1 | gridfind --labels 4
B	2	4
$ gridfind -w 29999,29998 long.csv; gridfind --cells -p '2047/2048/2049' long.csv; gridfind --near 1=1 2 long.csv; gridfind --wrap -p '30000/1' long.csv; gridfind -p '?/x' long.csv | cut -f1 | sort -u | wc -l | tr -d ' '
r29999	n	29999	29999,29998	n
r2047	n	2047
r2048	n	2048
r2049	n	2049
r2	n	2	1
r30000	n	30000	2	1	none
29999
