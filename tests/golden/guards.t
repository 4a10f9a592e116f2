$ printf '[["=1+1", "-inf", "-0,5", "@a", "<b>"]]\n' > j.json; for to in csv tsv markdown; do gridflip none --to $to j.json; done
'=1+1,-inf,"-0,5",'@a,<b>
'=1+1	-inf	-0,5	'@a	<b>
| =1+1 | -inf | -0,5 | @a  | \<b\> |
| ---- | ---- | ---- | --- | ----- |
$ printf '=1+1,@own\n' > own.csv; gridflip lr own.csv; gridflip lr --to csv own.csv; gridflip lr --to tsv own.csv
@own,=1+1
@own,=1+1
'@own	'=1+1
$ gridpaste own.csv j.json; gridpaste --to csv j.json own.csv; gridpaste --clip --onto own.csv --at 0,1 j.json
=1+1,@own,'=1+1,-inf,"-0,5",'@a,<b>
'=1+1,-inf,"-0,5",'@a,<b>,=1+1,@own
=1+1,'=1+1
$ gridpaste --to csv --onto j.json --at 0,3 own.csv; gridpaste --gap 1 --fill =A1 own.csv own.csv
'=1+1,-inf,"-0,5",=1+1,@own
=1+1,@own,=A1,=1+1,@own
$ printf ',=a\n=r,x\n' > l.csv; printf ',=a\n=r,x\n' | tr , '\t' > l.tsv; gridpaste --labels l.csv l.tsv; gridpaste --labels --across 1 l.csv l.tsv
,=a,'=a
=r,x,x
,=a
=r,x
'=r,x
$ printf '=r\t=c\t=1+1\n' | rr-render --labels; rr-render --labels =r,=c:=1+1
,'=c
'=r,'=1+1
,=c
=r,=1+1
$ printf '0\t0\t=1+1\n#size 1 2 =e\n' > records; rr-render --to tsv --records records; rr-render --to csv --records records --mark =m --fill =f
'=1+1	'=e
=m,=f
$ printf '0\t1\t=1+1\n' | rr-render --onto own.csv; printf '0\t1\t=r\n' | rr-render --onto j.json --to csv --records - 0,2:=arg
=1+1,'=1+1
'=1+1,'=r,=arg,'@a,<b>
$ gridsub --to csv '<b>' '=SUM(A1:B1)' j.json; gridcut --to csv --cols 0 --pad 1 --fill =f j.json; gridgen checkerboard 1x2 --symbols =a,b --to csv
'=1+1,-inf,"-0,5",'@a,=SUM(A1:B1)
=f,=f,=f
=f,'=1+1,=f
=f,=f,=f
=a,b
$ printf '[["=a", "b", "c"], ["d"]]\n' | gridflip lr --from json --ragged --to csv --fill =f; echo '[["=a", "b", "c"]]' | gridpath -s 0,0 -g 0,2 --on =a,b,c --mark =m --to csv
c,b,'=a
=f,=f,d
'=a,=m,c
$ printf '|*a*|b|\n|-|-|\n' > m.md; printf '0\t1\t*a*\n' | rr-render --from markdown --onto m.md; rr-render --from markdown --onto m.md '0,1:*a*'
| *a* | \*a\* |
| --- | ----- |
| *a* | *a* |
| --- | --- |
$ gridsub --to markdown '=1+1' '*new*' j.json; printf '*x*,<i>\n' > marks.csv; gridpaste --to markdown marks.csv marks.csv
| *new* | -inf | -0,5 | @a  | \<b\> |
| ----- | ---- | ---- | --- | ----- |
| \*x\* | \<i\> | \*x\* | \<i\> |
| ----- | ----- | ----- | ----- |
