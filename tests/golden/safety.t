$ printf 'AB\nCD\n' > b; cp b level1; cp b level2
$ gridview --png ./b b
gridview: ./b: --png would write over an input; name another file
$ echo $?
2
$ gridview --png level*
gridview: level1: --png would write over this file, which is not a PNG; name the picture first, or remove the file
$ echo $?
2
$ cat b level1
AB
CD
AB
CD
$ : > p; gridview --png p b && gridview --png p b && gridview --png /dev/null b && head -c 4 p | tail -c 3; echo
PNG
$ ln b twin; gridflip none b >> twin
gridflip: b: this input is also the output, and is not read; send the output to another file
$ echo $?
2
$ gridsub A X < b >> b
gridsub: -: this input is also the output, and is not read; send the output to another file
$ echo $?
2
$ rr-render 2 --records b >> b
rr-render: b: this input is also the output, and is not read; send the output to another file
$ echo $?
2
$ gridfind -c A counts b > counts; cat counts b
gridfind: counts: this input is also the output, and is not read; send the output to another file
1	b
AB
CD
$ gridflip none /dev/null > /dev/null
