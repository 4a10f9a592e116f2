$ printf 'a木b\n' > s; gridcut --from screen --cols ..1 s | tr ' ' _; gridcut --from screen --cols 2.. s | tr ' ' _; gridflip cw --from screen s
gridflip: s:1: the screen has a wide character, which cannot stand upright; replace it with gridsub, or read the input with --from text --ragged
a_
_b
$ echo $?
2
$ damier-decode --from screen s; gridcheck --from screen s; gridflip none --from screen --to csv s; gridflip none --from screen --to text s
0	0	a
0	1	木
0	3	b
#size 1 4 .
a	1
木	1
b	1
a,木,b
a木b
$ gridview --from screen s
s: 1x4
  0123
0 a木b
a 1   木 1   b 1
$ printf '.木.\n...\n' | gridcut --from screen --trim
木
$ printf 'a茶b\n' | griddiff --from screen s -; printf 'axyb\n' | griddiff --from screen - s
0	1	茶	木
0	1	木	x
$ echo $?
1
$ printf '....\n' > blank; rr-render --from screen --onto blank 0,1:木
.木.
$ printf '\033[31ma\033[m\n' > red; gridpaste --from screen --gap 1 s red | tr '\033' E; gridpaste --from screen --onto blank --at 0,2 red | tr '\033' E
a木b E[31maE[0m
..E[31maE[0m.
$ gridflip none --to screen s
gridflip: --to: 'screen' is not a format to write; use one of text, csv, tsv, spaced, markdown, boxed, json, python, pnm, asc, fen, sokoban, life, rle, movingai
$ echo $?
2
$ gridsub --from screen a "$(printf '\033')" s
gridsub: s:1: '\x1b' takes no column on a screen; use --to csv
$ echo $?
2
$ printf 'a\tb\n' > tab; gridflip --from screen --in-place lr tab; gridsub --from screen --in-place x y tab; cat tab
gridflip: tab:1: the result would lose a tab, so the file is left as it was; send it to a new file
a	b
$ printf 'a\033[2Jb\n' | gridflip none --from screen
gridflip: -:1: the line has a control or a sequence that is no colour; show it in tmux, and take the screen with tmux capture-pane -p -e
$ echo $?
2
$ printf '\357\273\277x\ry\r\n+----+\r\n| a   |\r\n+----+' > d.md; gridcheck --lines --mend --in-place d.md; od -An -c d.md
 357 273 277   x  \r   y  \r  \n   +   -   -   -   -   +  \r  \n
   |       a           |  \r  \n   +   -   -   -   -   +
$ printf '+----+\r| a   |\r+----+\r' | gridcheck --lines --mend | tr '\r' '\n'
+----+
| a  |
+----+
$ printf '/ ┌───┐\n // │ a │\n/ └───┘\n' > stuck; gridcheck --lines --mend stuck
gridcheck: stuck:2:5: '│' is 2 columns right of the '┌' above it
gridcheck: stuck:2:9: '│' is 2 columns right of the '┐' above it
gridcheck: stuck:3:3: '└' is 2 columns left of the '│' above it
gridcheck: stuck:3:7: '┘' is 2 columns left of the '│' above it
/ ┌───┐
 // │ a │
/ └───┘
$ echo $?
1
$ gridcheck --lines --split d.md; gridcheck --lines --rectangular d.md; gridcheck --lines --in-place d.md
gridcheck: --lines and an input option do not go together; choose one
gridcheck: --lines and another rule do not go together; choose one
gridcheck: --in-place works only with --mend; add that, or leave it out
$ echo $?
2
$ gridcheck --lines absent /dev/null
gridcheck: absent: No such file or directory; check the name
$ echo $?
2
$ printf 'a木茶b 木茶木\n' | gridfind --from screen -w 木茶b -w 木茶
0	1	木	木茶b	e
0	1	木	木茶	e
0	7	木	木茶	e
$ printf '\033[31mab\n\ncd\033[0m\033]0;title\007\n' | gridflip lr --from screen --split --board 1 | tr '\033' E
E[31mbaE[0m

E[31mcdE[0m
$ printf '\016lqk\n\nmqj\017\n' | gridflip tb --from screen --split --board 1
└─┘

└─┘
$ rr-render --from screen --inline abc 0,2:木
rr-render: '木' takes two columns, but 0,2 is in the last; enlarge the board, or use --clip
$ echo $?
2
$ rr-render --from screen --inline abc 0,1:木; rr-render --from screen --inline abc --clip 0,2:木 | tr ' ' _
a木
ab_
$ echo '日x' | gridfind --from screen -p '[a日]x'
gridfind: in '[a日]x' at character 1 ('[a日]x'): a class has both wide and narrow characters; give each kind a pattern of its own
$ echo $?
2
$ echo '日x' | gridfind --from screen -c -p '[日月]x'; echo '日x' | gridfind --from screen -c -p '[^a]?x'
1
1
$ echo '日xa' | gridfind --from screen -c -p '[a日]'
2
$ printf 'S漢E\n' > wide; gridfind --from screen --cells --to python -w 漢 wide; gridflip none --from screen --to python wide
[(0, 1)]
[["S", "漢", "E"]]
$ printf '\033[5:3ma\033[1mb\033[0mc\n' | gridflip lr --from screen | tr '\033' E
cE[1mE[53mbE[0mE[53maE[0m
