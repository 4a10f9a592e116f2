$ damier-decode --help
damier-decode - list the cells of a board that are not empty

Usage: damier-decode [OPTION...] [FILE...]

Prints ROW, COL and SYMBOL for each cell, then the line #size ROWS COLS EMPTY.
rr-render turns that back into the board.

Options:
        --empty=SET       the cells that get no record (default .)
    -h, --help            print this help
        --version         print the version

Output:
        --no-size         leave out the #size line
        --size-only       print only each board's rows and columns
        --to=<tsv|json|python>  how to write records
        --header          print the column names first
    -H, --with-filename   add the file column even for one FILE
        --no-filename     never add the file column
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  damier-decode --inline '..A\n.B.'

See man damier-decode, man damier, man damier-board and man damier-formats.
$ damier-setup --help
damier-setup - install damier's man pages and shell completions

Usage: damier-setup [--prefix DIR] [--uninstall]

Writes them under share/ beside the tools' own folder, where man looks. It is
safe to run again, and touches only its own files.

Options:
        --prefix=DIR  use DIR/share, not the share beside this tool's bin
        --uninstall   remove the files instead
    -h, --help        print this help
        --version     print the version

Example:
  damier-setup --prefix ./local

See man damier-setup, man damier, man damier-board and man damier-formats.
$ gridcheck --help
gridcheck - check maps against rules, and diagrams for broken lines

Usage: gridcheck [RULE...] [FILE...]
   or: gridcheck --lines [--mend [--in-place]] [FILE...]

Prints FILE:LINE:COLUMN: WHAT for each broken rule, and then exits with 1. With
no rule, it prints how often each symbol occurs.

Options:
        --rectangular         all rows are as wide as the first
        --size=SIZE           the board is a rectangle of this size
        --allow=SET           every cell is in SET
        --expect=<SET=RANGE>  that many cells are in SET, as in P=1 or C=1..
        --same-count=SET      given twice or more, these have equally many cells
        --border=SET          every edge cell is in SET
        --connected=SET       all cells of SET can reach each other
        --enclosed=SET        no cell of SET can reach an edge
        --walls=SET           what blocks the way for those two (default #)
        --diagonal            the way also leads across corners
        --lines               drawn lines meet, in any text; takes no other rule
        --mend                with --lines, print the text with them mended
    -h, --help                print this help
        --version             print the version

Output:
        --in-place            write each FILE's result over it
    -q, --quiet               print nothing
        --to=<tsv|json>       how to write records
        --header              print the column names first
    -H, --with-filename       add the file column even for one FILE
        --no-filename         never add the file column

Input:
        --inline=TEXT         the board itself, with \n after each row
        --from=FORMAT         read text, csv, tsv, spaced, markdown, boxed,
                              json, python, pnm, asc, fen, sokoban, life, rle,
                              movingai, screen
    -d, --delimiter=SEP       cells are words between SEP (' ' for any blanks)
        --bytes               every byte is a cell
        --numeric             numbers match by value, and A..B is a range
        --labels              the first row and column name the others
        --no-labels           they are cells, even with an empty corner
        --split               blank lines and comments separate many boards
        --comment=PREFIX      lines that start with PREFIX are notes
        --skip=N              the first N lines of each board are notes
        --strip               drop spaces and tabs from the end of each line
        --ragged              every line is a row, of any width
        --strict              refuse short rows, and notes that no option names

Example:
  gridcheck --border '#' --connected PE --inline '#####\n#P.E#\n#####'

See man gridcheck, man damier, man damier-board and man damier-formats.
$ gridcut --help
gridcut - crop, trim, pad and pick boards

Usage: gridcut [OPTION...] [FILE...]

The options apply in the order below. A RANGE is A, A..B, A.. or ..B, with both
ends included. A LIST is RANGEs with commas. SIZE is N or ROWSxCOLS.

Options:
        --board=LIST          keep only these boards, from 1, as in 1,4..6
        --keep-notes          keep their notes too
        --expect=<SET=RANGE>  keep the boards with that many cells of SET
        --unique              keep each board once, however it is turned
        --rows=LIST           keep these rows, in this order; -1 is the last
        --cols=LIST           keep these columns, as in 3,0..1
        --box=BOX             keep the box ROW,COL,ROWS,COLS, or B2:D5
        --trim                cut away the empty rows and columns at the edges
        --empty=SET           the cells that are empty (default .)
        --pad=N               fill short rows, and add a margin of N
        --step=SIZE           thin out: 2x3 keeps every 2nd row and 3rd column
        --tiles=SIZE          cut the board into boards of this size
    -h, --help                print this help
        --version             print the version

Output:
        --base=<0|1>          the number of the first row and column (default 0)
        --xy                  put the column before the row
        --address=STYLE       places are as B7 in a sheet, well, chess or go
        --in-place            write each FILE's result over it
        --to=FORMAT           write another format
        --fill=CELL           what to write where there is no cell

Input:
        --inline=TEXT         the board itself, with \n after each row
        --from=FORMAT         read text, csv, tsv, spaced, markdown, boxed,
                              json, python, pnm, asc, fen, sokoban, life, rle,
                              movingai, screen
    -d, --delimiter=SEP       cells are words between SEP (' ' for any blanks)
        --bytes               every byte is a cell
        --numeric             numbers match by value, and A..B is a range
        --labels              the first row and column name the others
        --no-labels           they are cells, even with an empty corner
        --split               blank lines and comments separate many boards
        --comment=PREFIX      lines that start with PREFIX are notes
        --skip=N              the first N lines of each board are notes
        --strip               drop spaces and tabs from the end of each line
        --ragged              every line is a row, of any width
        --strict              refuse short rows, and notes that no option names

Example:
  gridcut --trim --pad 1 --fill '#' --inline '....\n.A..\n..B.'

See man gridcut, man damier, man damier-board and man damier-formats.
$ griddiff --help
griddiff - list the cells in which two boards differ

Usage: griddiff [OPTION...] OLD NEW...
   or: griddiff [OPTION...] --inline TEXT NEW...

Prints ROW, COL, the new SYMBOL and the OLD one for each. Exits with 1 if any
differ.

Options:
        --exact           line ends, blank lines and notes must agree too
    -i, --ignore-case     upper and lower case are alike
    -h, --help            print this help
        --version         print the version

Output:
    -q, --quiet           print nothing
    -c, --count           print the number of cells that differ in each board
        --show            print the two side by side, with differences marked
    -H, --with-filename   add the file column even for one FILE
        --no-filename     never add the file column
        --color=<auto|always|never>  when to use colour
        --to=<tsv|json>   how to write records
        --header          print the column names first
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridgen identity 3 | griddiff --show --inline '100\n010\n000' -

See man griddiff, man damier, man damier-board and man damier-formats.
$ gridfind --help
gridfind - find cells, words and patterns in a board

Usage: gridfind [OPTION...] CELL [FILE...]
   or: gridfind [OPTION...] {-e CELL | -w WORD | -p PATTERN | -f FILE} [FILE...]

Prints ROW, COL and SYMBOL for each match. A PATTERN has / between rows, ? for
any cell, and classes such as [a-z]. Exits with 1 if nothing is found.

Options:
    -e, --find=CELL           find CELL; may be repeated
    -v, --invert              find all other cells
    -w, --word=WORD           find WORD in a straight line; may be repeated
        --word-file=FILE      find the WORDs in FILE, one a line
        --directions=DIRECTIONS  only some of e,se,s,sw,w,nw,n,ne
    -p, --pattern=PATTERN     find PATTERN, such as 'M?S/?A?/M?S'
    -f, --pattern-file=FILE   find the pattern drawn in FILE
        --any=CELL            the cell that stands for ? in that FILE
        --near=<SET=RANGE>    that many of the 8 neighbours are in SET
        --beside=<SET=RANGE>  the same for the 4 at its sides
        --outside=CELL        the neighbour beyond the edge
    -i, --ignore-case         upper and lower case are alike
    -F, --fixed               only \n, \\ and the commas of words are special
        --rotate              also try the three turns of the pattern
        --reflect             also try its two mirror images
        --wrap                join opposite edges of the board
    -m, --max-count=N         stop after N matches in a board
    -h, --help                print this help
        --version             print the version

Output:
    -q, --quiet               print nothing, and stop at the first match
    -l, --list-files          print the names of the files with a match
    -0, --null                end each such name with NUL
    -c, --count               print the number of matches in each board
        --cells               print every matched cell once
        --show                print each board that has a match, in colour
        --color=<auto|always|never>  when to use colour
        --to=<tsv|json|python>  how to write records
        --header              print the column names first
    -H, --with-filename       add the file column even for one FILE
        --no-filename         never add the file column
        --base=<0|1>          the number of the first row and column (default 0)
        --xy                  put the column before the row
        --address=STYLE       places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT         the board itself, with \n after each row
        --from=FORMAT         read text, csv, tsv, spaced, markdown, boxed,
                              json, python, pnm, asc, fen, sokoban, life, rle,
                              movingai, screen
    -d, --delimiter=SEP       cells are words between SEP (' ' for any blanks)
        --bytes               every byte is a cell
        --numeric             numbers match by value, and A..B is a range
        --labels              the first row and column name the others
        --no-labels           they are cells, even with an empty corner
        --split               blank lines and comments separate many boards
        --comment=PREFIX      lines that start with PREFIX are notes
        --skip=N              the first N lines of each board are notes
        --strip               drop spaces and tabs from the end of each line
        --ragged              every line is a row, of any width
        --strict              refuse short rows, and notes that no option names

Example:
  gridfind -w CAT --inline 'CAT\nAAX\nTXT'

See man gridfind, man damier, man damier-board and man damier-formats.
$ gridflip --help
gridflip - turn, mirror and convert boards

Usage: gridflip [OPTION...] OPERATION [FILE...]

OPERATION is one of:
 cw, ccw, 180               turn clockwise, anticlockwise, or half round
 lr, tb                     swap left and right, or top and bottom
 transpose, antitranspose   mirror in a diagonal
 none                       only convert, with --to
 canonical                  the same one of the eight, however the board lies

Options:
        --board=LIST      change only these boards, from 1, as in 1,4..6
        --glyphs          turn arrows, slashes and brackets too
        --under-labels    as --labels, but the labels stay where they are
    -h, --help            print this help
        --version         print the version

Output:
        --in-place        write each FILE's result over it
        --to=FORMAT       write another format
        --fill=CELL       what to write where there is no cell

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridflip cw --inline 'abc\ndef'

See man gridflip, man damier, man damier-board and man damier-formats.
$ gridgame --help
gridgame - place marks on a board at a prompt

Usage: gridgame [OPTION...] [SIZE]

SIZE is N or ROWSxCOLS (default 4). Type ROW, COL to place a mark, and q to
quit.

Options:
        --mark=CELL       what to put at each place (default X)
        --marks=SET       take these marks in turn
        --onto=FILE       start from the board in FILE
    -h, --help            print this help
        --version         print the version

Output:
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridgame 3 --base 1 --marks XO

See man gridgame, man damier, man damier-board and man damier-formats.
$ gridgen --help
gridgen - make a board by a rule

Usage: gridgen [OPTION...] KIND SIZE
   or: gridgen [OPTION...] KIND ROWS COLS

SIZE is N or ROWSxCOLS. KIND and its symbols are one of:
 checkerboard XO   identity 10   upper-triangular 10   lower-triangular 10
 fill .            border #.     random #.             maze #.

Options:
        --symbols=SET    the symbols, in place of the kind's own
        --offset=K       move the diagonal K columns to the right
        --weights=LIST   how often random draws each symbol, as in 1,3
        --seed=N         make random or maze give the same board each time
    -d, --delimiter=SEP  write SEP between cells
    -h, --help           print this help
        --version        print the version

Output:
        --to=FORMAT      write another format

Example:
  gridgen random 20x60 --weights 1,3 --seed 7

See man gridgen, man damier, man damier-board and man damier-formats.
$ gridpaste --help
gridpaste - put boards together

Usage: gridpaste [OPTION...] [FILE...]

Makes one board of all boards, side by side. The options apply in the order
below. SIZE is N or ROWSxCOLS.

Options:
        --across=N        N boards side by side, then the next N below
        --gap=N           N cells between boards
        --times=SIZE      repeat the result, down and across
        --scale=SIZE      make each cell a block of this size
        --onto=FILE       draw the result on the board in FILE
        --at=<ROW,COL>    where its top left corner goes
        --clip            leave out what is off that board
        --empty=SET       the cells that draw nothing on it
    -h, --help            print this help
        --version         print the version

Output:
        --to=FORMAT       write another format
        --fill=CELL       what to write where there is no cell
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridpaste --times 2x3 --scale 1x2 --inline '#.\n.#'

See man gridpaste, man damier, man damier-board and man damier-formats.
$ gridpath --help
gridpath - find distances and shortest paths

Usage: gridpath [OPTION...] -s PLACE [-g PLACE] [FILE...]
   or: gridpath [OPTION...] --pairs FILE [FILE]

A PLACE is ROW,COL or a SET. Prints ROW, COL, SYMBOL and DISTANCE for each cell
of a shortest path, or with no goal for each that can be reached. Exits with 1
if there is no path.

Options:
    -s, --start=PLACE     start here; may be repeated
    -g, --goal=PLACE      find a path to here; may be repeated
        --pairs=FILE      measure each ROW COL ROW COL, or a scenario
        --within=N        with no goal, keep the cells at most N away
        --farthest        with no goal, keep the farthest cell
        --mark=CELL       print the board, with the cells drawn as CELL
        --walls=SET       the cells that block the way (default #)
        --on=SET          the cells that do not
        --straight        step through sides (the default)
        --diagonal        also through corners
        --octile          corners cost the root of 2 (MovingAI's default)
        --cost=<SET=N>    entering a cell of SET costs N
        --weighted        entering a whole number costs that number
    -h, --help            print this help
        --version         print the version

Output:
    -q, --quiet           print nothing
        --length          print only the distance
        --to=FORMAT       tsv or json; under --mark, any format of boards
        --header          print the column names first
    -H, --with-filename   add the file column even for one FILE
        --no-filename     never add the file column
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridpath -s S -g E --mark o --inline 'S#E\n...'

See man gridpath, man damier, man damier-board and man damier-formats.
$ gridregions --help
gridregions - list the connected areas of a board

Usage: gridregions [OPTION...] [FILE...]

A region is equal cells that are joined by their sides. Prints for each:
 ROW COL SYMBOL AREA PERIMETER TOP LEFT ROWS COLS ENCLOSED
Exits with 1 if there is none.

Options:
        --on=SET          the cells of SET join each other, and no others
        --walls=SET       the same for all cells that are not in SET
        --empty=SET       cells that are in no region; others join their equals
        --diagonal        cells also join at their corners
        --only-enclosed   keep the regions that touch no edge
        --with=SET        keep the regions that hold a cell of SET
        --containing=<ROW,COL>  keep the region that holds this cell
        --largest         of those that are kept, keep the largest
    -h, --help            print this help
        --version         print the version

Output:
    -q, --quiet           print nothing
    -c, --count           print the number of regions in each board
        --cells           print each cell, with the number of its region
        --to=<tsv|json>   how to write records
        --header          print the column names first
    -H, --with-filename   add the file column even for one FILE
        --no-filename     never add the file column
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridregions --on . --only-enclosed --inline '###.\n#.#.\n###.'

See man gridregions, man damier, man damier-board and man damier-formats.
$ gridsub --help
gridsub - replace patterns in a board

Usage: gridsub [OPTION...] PATTERN REPLACEMENT [FILE...]
   or: gridsub [OPTION...] {-e RULE | --life RULE} [FILE...]

A PATTERN has / between rows, ? for any cell, and classes such as [a-z].
REPLACEMENT has the same size, and its ? leaves a cell as it is. A RULE is both,
and perhaps conditions: 'L # near #=0'.

Options:
    -e, --rule=RULE           apply RULE; may be repeated
        --rule-file=FILE      apply the rules in FILE, one a line
        --then                end a stage: later rules work on its result
        --settle              end a stage that runs until it changes nothing
        --life=RULE           run a Life-like automaton, such as B3/S23, or
                              header
        --symbols=SET         its live cell and its dead one (default #.)
        --near=<SET=RANGE>    that many of the 8 neighbours are in SET
        --beside=<SET=RANGE>  the same for the 4 at its sides
        --outside=CELL        the neighbour beyond the edge
    -i, --ignore-case         upper and lower case are alike
    -F, --fixed               only \n, \\ and the commas of words are special
        --rotate              also try the three turns of the pattern
        --reflect             also try its two mirror images
        --wrap                join opposite edges of the board
        --passes=N            run up to N passes (default 1, or 1000000 for
                              --cycle)
        --repeat              run passes until one changes nothing
        --board=LIST          change only these boards, from 1, as in 1,4..6
    -h, --help                print this help
        --version             print the version

Output:
    -c, --count               print the passes and the changes, not the board
        --cycle               print when the board comes again, and how far it
                              has moved
        --header              print the names of those columns first
    -H, --with-filename       add the file column even for one FILE
        --no-filename         never add the file column
        --in-place            write each FILE's result over it
        --to=FORMAT           write another format
        --fill=CELL           what to write where there is no cell

Input:
        --inline=TEXT         the board itself, with \n after each row
        --from=FORMAT         read text, csv, tsv, spaced, markdown, boxed,
                              json, python, pnm, asc, fen, sokoban, life, rle,
                              movingai, screen
    -d, --delimiter=SEP       cells are words between SEP (' ' for any blanks)
        --bytes               every byte is a cell
        --numeric             numbers match by value, and A..B is a range
        --labels              the first row and column name the others
        --no-labels           they are cells, even with an empty corner
        --split               blank lines and comments separate many boards
        --comment=PREFIX      lines that start with PREFIX are notes
        --skip=N              the first N lines of each board are notes
        --strip               drop spaces and tabs from the end of each line
        --ragged              every line is a row, of any width
        --strict              refuse short rows, and notes that no option names

Example:
  gridsub --repeat 'O/.' './O' --inline 'O.\n.O\n..\n#.'

See man gridsub, man damier, man damier-board and man damier-formats.
$ gridview --help
gridview - look at a board, with rulers and colours

Usage: gridview [OPTION...] [FILE...]

On a terminal, a board that is too large is scaled to fit. To scroll through it
at full size: gridview --color always FILE | less -RS

Options:
        --highlight=FILE  mark the cells that the records in FILE name
        --palette=LIST    choose colours, as in '#=black,.=white,@=#0072b2'
        --ramp            colour numbers by their value, as a heat map
        --scale=N         the picture's pixels a cell
    -h, --help            print this help
        --version         print the version

Output:
        --png=FILE        write a picture instead
        --color=<auto|always|never>  when to use colour
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  gridgen random 12x40 --seed 1 | gridview

See man gridview, man damier, man damier-board and man damier-formats.
$ rr-render --help
rr-render - draw objects on a board

Usage: rr-render [OPTION...] [SIZE] [OBJECT...]

SIZE is N or ROWSxCOLS. An OBJECT is POSITION:SYMBOL, with positions from 1 in
reading order, or ROW,COL:SYMBOL, or a Python list of such tuples, or a line
such as 0,0..0,3..2,3:SYMBOL. With none, they are read from standard input, one
a line. --fill sets the background.

Options:
        --records=FILE    read the objects from FILE
        --onto=FILE       draw on the board in FILE
        --fit             make the board the objects' bounding box
        --at=<ROW,COL>    where the objects' origin goes
        --mark=CELL       draw every object as CELL
        --tally           draw how many objects cover each cell
        --clip            leave out objects that are off the board
        --last-wins       let a later object replace an earlier one
    -h, --help            print this help
        --version         print the version

Output:
        --to=FORMAT       write another format
        --fill=CELL       what to write where there is no cell
        --base=<0|1>      the number of the first row and column (default 0)
        --xy              put the column before the row
        --address=STYLE   places are as B7 in a sheet, well, chess or go

Input:
        --inline=TEXT     the board itself, with \n after each row
        --from=FORMAT     read text, csv, tsv, spaced, markdown, boxed, json,
                          python, pnm, asc, fen, sokoban, life, rle, movingai,
                          screen
    -d, --delimiter=SEP   cells are words between SEP (' ' for any blanks)
        --bytes           every byte is a cell
        --numeric         numbers match by value, and A..B is a range
        --labels          the first row and column name the others
        --no-labels       they are cells, even with an empty corner
        --split           blank lines and comments separate many boards
        --comment=PREFIX  lines that start with PREFIX are notes
        --skip=N          the first N lines of each board are notes
        --strip           drop spaces and tabs from the end of each line
        --ragged          every line is a row, of any width
        --strict          refuse short rows, and notes that no option names

Example:
  rr-render 4 2:F 7:O 12:E 15:F

See man rr-render, man damier, man damier-board and man damier-formats.
