$ awk 'BEGIN { for (i = 0; i < 200000; i++) printf "ab\t"; print "" }' | timeout 60 rr-render --labels
,ab
ab,ab
$ echo '{ "row": "a", "col": "b", "symbol": "x" }' | rr-render --labels
,b
a,x
$ printf 'a,b,\\N\nc,d,x\n' | rr-render --labels; rr-render 1x2 --address sheet 'A1:\N' B1:x
,d
c,x
#x
$ printf '#size 1 1 .\n0\t0\ta\n0\t1\tb\n0\t2\tb\n0\t3\tb\n' | rr-render 1x4 --skip 1
#bbb
$ printf ',a\n#size 1,x\n' | damier-decode --labels | rr-render --labels
,a
#size 1,x
$ printf ',c,d\nr,p,q\n' > rc.csv; damier-decode --labels rc.csv | rr-render --labels
,c,d
r,p,q
$ (echo row,col,symbol; damier-decode --labels rc.csv) | rr-render --labels
,c,d
r,p,q
$ printf 'r,c,symbol\nr,d,q\n' | rr-render --labels
,d
r,q
