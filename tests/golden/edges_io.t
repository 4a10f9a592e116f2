$ awk 'BEGIN { for (i = 0; i < 200000; i++) printf "ab\t"; print "" }' | timeout 60 rr-render --labels
,ab
ab,ab
$ echo '{ "row": "a", "col": "b", "symbol": "x" }' | rr-render --labels
,b
a,x
