$ printf '%s\n' '4k3/8/8/8/8/8/8/R3K3 ; mate in two' '4k3/8/8/8/8/8/8/R3K3 w Q -;D1 16' '4k3/8/8/8/8/8/8/R3K3 w Bad move' '4k3/8/8/8/4P3/8/8/4K3 b - e3;c0 "a1"' '4k3/8/8/8/8/8/8/R3K3 white to play' > words.fen; gridflip lr words.fen; gridflip none words.fen | cmp - words.fen
3k4/8/8/8/8/8/8/3K3R ; mate in two
3k4/8/8/8/8/8/8/3K3R w - -;D1 16
3k4/8/8/8/8/8/8/3K3R w Bad move
3k4/8/8/8/3P4/8/8/3K4 b - -;c0 "a1"
3k4/8/8/8/8/8/8/3K3R white to play
$ echo 'r3k2r/8/8/8/4P3/8/8/R3K2R b KQkq e3 0 1' > g.fen; for move in h1:. a8:R e8:. e4:. e3:N b4:p; do rr-render --address chess --onto g.fen $move; done
r3k2r/8/8/8/4P3/8/8/R3K3 b Qkq e3 0 1
R3k2r/8/8/8/4P3/8/8/R3K2R b KQk e3 0 1
r6r/8/8/8/4P3/8/8/R3K2R b KQ e3 0 1
r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1
r3k2r/8/8/8/4P3/4N3/8/R3K2R b KQkq - 0 1
r3k2r/8/8/8/1p2P3/8/8/R3K2R b KQkq e3 0 1
$ gridsub R Q g.fen; gridcut --cols 1.. --pad 0 g.fen; echo 'K.' | gridpaste --onto g.fen --at 7,3
r3k2r/8/8/8/4P3/8/8/Q3K2Q b kq e3 0 1
3k2r/7/7/7/3P3/7/7/3K2R b - - 0 1
r3k2r/8/8/8/4P3/8/8/R2K3R b kq e3 0 1
$ echo '1r2k1r1/8/8/8/8/8/8/1R2KRR1 w GBgb - 0 1' > 960.fen; rr-render --address chess --onto 960.fen g1:. f1:. b8:.; gridflip tb 960.fen
4k1r1/8/8/8/8/8/8/1R2K3 w Bg - 0 1
1R2KRR1/8/8/8/8/8/8/1r2k1r1 w - - 0 1
$ echo '4k3/8/8/8/8/8/8/4K1RR w K - 0 1' > two.fen; rr-render --address chess --onto two.fen g1:.; rr-render --address chess --onto two.fen h1:.
4k3/8/8/8/8/8/8/4K2R w K - 0 1
4k3/8/8/8/8/8/8/4K1R1 w - - 0 1
$ echo '4k3/8/8/8/8/8/8/R3K3[Qn] w Q - 0 1' > house.fen; gridflip lr house.fen; sed 's/Qn/Q/' house.fen | cat house.fen house.fen - | gridcut --from fen --unique
3k4/8/8/8/8/8/8/3K3R[Qn] w - - 0 1
4k3/8/8/8/8/8/8/R3K3[Qn] w Q - 0 1
4k3/8/8/8/8/8/8/R3K3[Q] w Q - 0 1
$ echo '4k3/8/8/8/8/8/8/R3K3/Qn w Q - 0 1' > lichess.fen; gridfind K lichess.fen; sed -E 's,/([A-Za-z]*)( |$),[\1]\2,' lichess.fen | cmp - house.fen
gridfind: lichess.fen:1: '/Qn' after the eighth rank is a crazyhouse pocket; put it in brackets, as with sed -E 's,/([A-Za-z]*)( |$),[\1]\2,'
$ echo '4k3/8/8/8/8/8/8/R3K3/QQppppnn w' | gridfind --from fen K; echo '4k3/8/8/8/8/8/8/R3K3/PPPPPPPP' | damier-decode --from fen --size-only
gridfind: -:1: '/QQppppnn' after the eighth rank is a crazyhouse pocket; put it in brackets, as with sed -E 's,/([A-Za-z]*)( |$),[\1]\2,'
9	8	1
$ echo '4k3/8/8/8/8/8/8/Q~3K3 w - -' > promoted.fen; gridfind K promoted.fen; tr -d '~' < promoted.fen | gridfind --from fen K
gridfind: promoted.fen:1: '~' marks a promoted piece of crazyhouse, which a square cannot hold; take it out with tr -d '~'
7	4	K	1
