$ echo @ > level.txt; gridfind level.txt @; gridsub level.txt a b; gridflip level.txt cw
gridfind: 'level.txt' is a file, and '@' is none; put the CELL first, and the FILE last
gridsub: 'level.txt' is a file, and 'b' is none; put the PATTERN and the REPLACEMENT first, and the FILE last
gridflip: 'level.txt' is a file, and 'cw' is none; put the OPERATION first, and the FILE last
$ echo $?
2
$ damier-decode '..A\n.B.'
damier-decode: ..A\n.B.: No such file or directory; check the name; to give the board itself, put --inline before it
$ echo $?
2
$ gridflip none --to png level.txt; gridflip 90 level.txt; gridcut -o out level.txt
gridflip: --to: no tool writes PNG in place of its output; make the picture with gridview --png FILE
gridflip: '90' is not an operation; write cw for a quarter turn clockwise, or ccw
gridcut: there is no option '-o'; send the output to a file with > FILE
$ echo $?
2
$ gridview --palette '@=red' --color never level.txt; gridview --palette '@=ultramarine' level.txt
gridview: --palette: 'ultramarine' is not a colour; use a name such as black, red or navy, or #rrggbb
level.txt: 1x1
  0
0 @
@ 1
$ echo $?
2
$ gridcheck -q --allow @ level.txt; echo $?; gridcheck -q --allow . level.txt; echo $?; printf '┐\n │\n' | gridcheck -q --lines; echo $?
0
1
1
$ gridpath -q -s S -g E --inline S.E; echo $?; gridpath -q -s S -g E --inline 'S#E'; echo $?
0
1
$ gridregions -q --on @ level.txt; echo $?; gridregions -q --on . level.txt; echo $?
0
1
$ printf 'x=2,y=1\nob!\n' > dot.rle; echo 0,1 | gridgame --onto dot.rle
gridgame: Life has one live symbol, but the board has 'O' and 'X'; choose another mark, or convert the board first with gridflip none --to csv
$ echo $?
2
$ echo 0,1 | gridgame --onto dot.rle --mark O; echo
x = 2, y = 1
o!
Enter a coordinate: x = 2, y = 1
2o!
Enter a coordinate: 
$ printf 'a,#b\n' | gridflip lr --from csv --comment '#'
#b,a
