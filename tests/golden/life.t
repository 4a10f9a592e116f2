$ for rule in 23/3 b3s23 S23B3 s23/b3; do gridsub --life $rule --inline '...\n###\n...' --to json; done
[[".", "#", "."], [".", "#", "."], [".", "#", "."]]
[[".", "#", "."], [".", "#", "."], [".", "#", "."]]
[[".", "#", "."], [".", "#", "."], [".", "#", "."]]
[[".", "#", "."], [".", "#", "."], [".", "#", "."]]
$ printf '#r 23/36\n#C x\nx = 3, y = 1\n3o!\n' > r.rle; gridsub --life header r.rle; gridsub --life B3/S23 r.rle
#r 23/36
#C x
x = 3, y = 3
bo$bo$bo!
#r B3/S23
#C x
x = 3, y = 3, rule = B3/S23
bo$bo$bo!
$ gridflip none --to rle r.rle
#r 23/36
#C x
x = 3, y = 1
3o!
$ printf 'x = 2, y = 1, rule = B2/S\n2o!\nx = 2, y = 1\n2o!\n' | gridsub --split --life header
x = 2, y = 3, rule = B2/S
2o2$2o!
x = 2, y = 1
!
$ printf 'x = 1, y = 1, rule = LifeHistory\no!\n' | gridsub --life header
gridsub: -:1: the header's rule 'LifeHistory' is not Life-like; name one with --life, such as B3/S23, or use Golly
$ echo $?
2
$ printf 'x = 3, y = 1, rule = B3/S23:T5\n3o!\n' > t.rle; gridsub --life B36/S23 --wrap t.rle; gridflip cw t.rle
x = 5, y = 5, rule = B36/S23:T5
$2bo$2bo$2bo!
x = 1, y = 3, rule = B3/S23:T5
o$o$o!
$ gridsub --life B3/S23:P4,3 --outside . t.rle
x = 4, y = 3, rule = B3/S23:P4,3
2bo$2bo$2bo!
$ gridsub --life B3/S23:P4,3 --wrap t.rle
gridsub: t.rle:1: --wrap does not go with the edges of the grid :P4,3; leave it out
$ echo $?
2
$ gridsub --life header --outside . t.rle
gridsub: t.rle:1: --outside does not go with the edges of the grid :T5; leave it out
$ echo $?
2
$ gridsub --life B3/S23:T2,2 t.rle
gridsub: t.rle:1: a board 3 wide and 1 high passes an edge of the grid :T2,2; give the rule a larger grid, or cut the board with gridcut
$ echo $?
2
$ gridsub --life B3/S23:T5,3 --inline '###'
..#..
..#..
..#..
$ gridpaste t.rle t.rle
gridpaste: a board 6 wide and 1 high passes an edge of the grid :T5; give the rule a larger grid, or cut the board with gridcut
$ echo $?
2
$ gridcut --pad 2 --to text t.rle | wc -l | tr -d ' '
5
$ for grid in 'K5*,5' C5,5 S5 T5+1,5 T0,5; do printf 'x = 3, y = 1, rule = B3/S23:%s\n3o!\n' "$grid" > g.rle; gridsub --life header g.rle; gridflip lr g.rle | grep rule; gridflip cw g.rle; done
gridsub: g.rle:1: the grid :K5*,5 cannot be run here; give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly
gridflip: g.rle:1: the grid :K5*,5 cannot be turned by cw; take it out of the header, or use --to life
gridsub: g.rle:1: the grid :C5,5 cannot be run here; give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly
gridflip: g.rle:1: the grid :C5,5 cannot be turned by cw; take it out of the header, or use --to life
gridsub: g.rle:1: the grid :S5 cannot be run here; give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly
gridflip: g.rle:1: the grid :S5 cannot be turned by lr; take it out of the header, or use --to life
gridflip: g.rle:1: the grid :S5 cannot be turned by cw; take it out of the header, or use --to life
gridsub: g.rle:1: the grid :T5+1,5 cannot be run here; give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly
gridflip: g.rle:1: the grid :T5+1,5 cannot be turned by lr; take it out of the header, or use --to life
gridflip: g.rle:1: the grid :T5+1,5 cannot be turned by cw; take it out of the header, or use --to life
gridsub: g.rle:1: the grid :T0,5 cannot be run here; give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly
gridflip: g.rle:1: the grid :T0,5 cannot be turned by cw; take it out of the header, or use --to life
x = 3, y = 1, rule = B3/S23:K5*,5
x = 3, y = 1, rule = B3/S23:C5,5
x = 3, y = 1, rule = B3/S23:T0,5
$ echo $?
2
$ gridsub --life B3/S23:T5,5 g.rle
x = 5, y = 5, rule = B3/S23:T5,5
$2bo$2bo$2bo!
$ printf '#CXRLE Pos=-1,7 Gen=2\nx = 2, y = 2\n2o$2o!\n' > p.rle; gridsub --life header --passes 10 p.rle; gridflip cw p.rle
#CXRLE Pos=-1,7 Gen=12
x = 2, y = 2
2o$2o!
#CXRLE Pos=7,-1 Gen=2
x = 2, y = 2
2o$2o!
$ gridcut --tiles 2x1 p.rle
#CXRLE Pos=-1,7 Gen=2
x = 1, y = 2
o$o!
#CXRLE Pos=0,7 Gen=2
x = 1, y = 2
o$o!
$ printf '#CXRLE Pos=a,b\nx = 2, y = 1\n2o!\n' | gridcut --cols 1
gridcut: -:2: the #CXRLE line has 'a,b' for Pos, which cannot be brought up to date; mend it, or remove the line
$ echo $?
2
$ printf '#CXRLE Pos=0,0\n#C empty\nx = 0, y = 0\n!\n' | gridflip none
#CXRLE Pos=0,0
#C empty
$ printf '\n#R -1 -1\n#c a\n# b\n#D c\n#P 1 1\nx = 3, y = 1\n3o!\n' | gridfind -c --strict O
3
$ printf 'x = 3, y = 1\n3o\nx = 1, y = 1\no!\n' | gridfind -c --split O
gridfind: -:2: the pattern does not end in !, and may be cut off; check that the file is whole, and add the !
$ echo $?
2
$ printf '...\nooo\n...\n' | gridsub --from life --life header
.O.
.O.
.O.
$ printf '!N\n.o.\n*O.\n' | gridflip none --from life --to rle
x = 3, y = 2, rule = B3/S23
bo$oo!
$ printf '#N late\n#CXRLE Pos=5,5 Gen=7\nx = 3, y = 1\n3o!\n' | gridsub --life header; printf '#CXRLE Pos=1,1\n#CXRLE Pos=5,5 Gen=7\n#N early\nx = 3, y = 1\n3o!\n' | gridsub --life header
#N late
#CXRLE Pos=5,5 Gen=7
x = 3, y = 3
bo$bo$bo!
#CXRLE Pos=1,1
#CXRLE Pos=5,4 Gen=8
#N early
x = 3, y = 3
bo$bo$bo!
$ printf '#CXRLE Gen=1\n\n#CXRLE Pos=5,5\nx = 3, y = 1\n3o!\n' | gridsub --life header
#CXRLE Gen=2

#CXRLE Pos=5,5
x = 3, y = 3
bo$bo$bo!
$ printf 'x = 3, y = 1\n#CXRLE Pos=5,5\n3o!\n' | gridflip cw
#C #CXRLE Pos=5,5
x = 1, y = 3
o$o$o!
$ for header in 'x = 3, y = 1 rule = B3' 'x=3 y=1,rule=B3/,' 'x = 3, y = 1, rule = S2' 'x = 3, y = 1, rule = B3/2'; do printf '%s\nxoy!\n' "$header" | gridsub --life header | tail -n 1; done
bo2$bo!
bo2$bo!
bo!
bo$bo$bo!
$ printf 'x = 1, y = 1\nxA!\n' | gridfind O; printf 'x = 3, y = 1\nx2A!\n' | gridfind -c O
gridfind: -:2: 'xA' is a third state, and only patterns of two are read; keep to b and o, or use --from text
3
$ printf 'x = 4, y = 3, rule = B2/S34H\n2o$2b2o$bo!\n' > hex.rle; for way in 180 transpose antitranspose lr tb cw; do gridflip $way hex.rle | tail -n 1; done
gridflip: hex.rle:1: under the rule 'B2/S34H', lr would make another pattern; use 180, transpose or antitranspose, or --to life for the cells alone
gridflip: hex.rle:1: under the rule 'B2/S34H', tb would make another pattern; use 180, transpose or antitranspose, or --to life for the cells alone
gridflip: hex.rle:1: under the rule 'B2/S34H', cw would make another pattern; use 180, transpose or antitranspose, or --to life for the cells alone
2bo$2o$2b2o!
o$obo$bo$bo!
bo$bo$obo$2bo!
$ (cat hex.rle; gridflip 180 hex.rle; head -n 1 hex.rle; gridflip lr --to life hex.rle | gridflip none --to rle | tail -n 1) | gridcut --split --unique
x = 4, y = 3, rule = B2/S34H
2o$2b2o$bo!
x = 4, y = 3, rule = B2/S34H
2b2o$2o$2bo!
$ printf 'x = 2, y = 1, rule = W110\nbo!\n' | gridflip lr; printf 'x = 2, y = 1, rule = LifeHash\nbo!\n' | gridflip lr
gridflip: -:1: under the rule 'W110', lr would make another pattern; use --to life for the cells alone
x = 2, y = 1, rule = LifeHash
o!
$ printf 'x = 3, y = 1, rule = B03/S23:T8,8\n3o!\n' > b0.rle; gridsub --life header b0.rle; gridsub --life B0/S8:P3,3 --inline .; gridsub --life B/S012345678:T8,8 --to text b0.rle | gridsub --life B03/S23 --symbols O. --wrap
gridsub: b0.rle:1: a rule with B0 cannot be run on the grid :T8,8 as Golly runs it; use Golly, or fill the grid with gridsub --life B/S012345678:T8,8 --to text, and run that with no grid, --symbols O. and, for a torus, --wrap
gridsub: --inline:1: a rule with B0 cannot be run on the grid :P3,3 as Golly runs it; use Golly, or fill the grid with gridsub --life B/S012345678:P3,3 --to text, and run that with no grid, --symbols O. and, for a torus, --wrap
OOOOOOOO
OOOOOOOO
OOOOOOOO
OO..O..O
OO..O..O
OO..O..O
OOOOOOOO
OOOOOOOO
