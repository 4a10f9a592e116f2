$ printf 'AB\nCD\n' > b; cp b level1; cp b level2
$ gridview --png ./b b
gridview: ./b: --png would write over this file, which is not a PNG; name the picture first, or remove the file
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
