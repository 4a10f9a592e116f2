$ awk 'BEGIN { for (i = 0; i < 200000; i++) printf "ab\t"; print "" }' | timeout 60 rr-render --labels
,ab
ab,ab
