//! A table of small inputs, each with how it is read.

use std::io::Cursor;

use bstr::ByteSlice;
use proptest::sample::select;

use crate::board::{Delimiter, Palette};
use crate::format::{Boards, Labelling, Needs, ReadOptions, csv, text};
use crate::stream::Reader;
use crate::testing::{check_cases, text_of};
use crate::text::{Input, Source};

/// The format, the separator if there is a choice, and the size of each board. Or else the error.
fn reading(name: &str, options: &ReadOptions, text: &str) -> String {
    let describe = || {
        let mut reader =
            Reader::open(Source::new(Cursor::new(text.to_owned())), &Input::File(name.into()), options, Needs::CELLS)?;
        let (layout, mut palette) = (reader.layout(), Palette::default());
        let mut words = vec![layout.format.name.to_owned()];
        words.extend(layout.delimiter.as_ref().map(|delimiter| format!("{:?}", delimiter.as_bytes().as_bstr())));
        while reader.next_board(&mut palette)?.is_some() {
            while reader.next_rows(&mut palette)?.is_some() {}
            words.push(reader.size().to_string());
        }
        Ok::<_, crate::Error>(words.join(" ").replace('"', "'"))
    };
    describe().unwrap_or_else(|error| format!("error {error}"))
}

/// Each wanted reading is whole, but an error's may be its start.
#[track_caller]
fn check_named(name: &str, options: &ReadOptions, cases: &[(&str, &str)]) {
    let is_right =
        |found: &str, wanted: &str| found == wanted || wanted.starts_with("error") && found.starts_with(wanted);
    let readings = cases.iter().map(|&(text, wanted)| (text, reading(name, options, text), wanted));
    let wrong = Vec::from_iter(readings.filter(|(_, found, wanted)| !is_right(found, wanted)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_named("f", &ReadOptions::default(), cases);
}

/// A table with labels is one row and one column smaller than its text.
#[test]
fn labels() {
    check(&[
        (",1,2,3\nA,ctl,1,x\nB,y,y,hit\n", "csv ',' 2x3"),
        ("<>;1;2\nA;0,1;0,2\nB;0,3;0,4\n", "csv ';' 2x2"),
        ("Well,1,2\nA,a,b\nB,c,d\n", "csv ',' 3x3"),
        ("\"\",\"a\",\"b\"\n\"1\",10,20\n\"2\",30,40\n", "csv ',' 2x2"),
        ("\"a\",\"b\"\n\"r1\",1,2\n\"r2\",3,4\n", "csv ',' 2x2"),
        ("a,b\nr1,1,2\nr2,3,4\n", "csv ',' 3x3"),
        ("     cat\ncat   50\ndog    7\n", "spaced ' ' 2x1"),
        ("  A B C D E F G H J\n2 . . . . . . . . X\n1 . . O . . . . . .\n", "spaced ' ' 2x9"),
        ("|   | a | b |\n|---|---|---|\n| x | 10 | 2 |\n\n| k | v |\n|---|---|\n| x | 1 |\n", "markdown 1x2 2x2"),
        ("[[\"\", \"mon\"], [\"am\", 1], [\"pm\", 2]]", "json 2x1"),
        // The last column of some plate readers has no name.
        ("\t1\t2\nA\t.1\t.2\tod\nB\t.3\t.4\tod\n", "tsv '\\t' 2x3"),
        // Numbers must count, unless the columns have words.
        (",name,price\n0,tea,2\n7,jam,3\n", "csv ',' 2x2"),
        (",pH,n\n0,7.1,2\n7,6.5,3\n", "csv ',' 2x2"),
        (",0.5,1.5\n2,2.5,3.5\n7,4.5,5.5\n", "csv ',' 3x3"),
        ("  1\n300   4\n", "text 2x7"),
        (",20,40\n10,30,50\n", "csv ',' 2x3"),
        (",1.0,2.0\nA,x,y\nB,z,w\n", "csv ',' 2x2"),
        (",mon,tue\n,kg,kg\nam,1.5,2\npm,1,3\n", "csv ',' 3x2"),
        // Names are filled and distinct.
        (",tea,tea\nam,1,2\npm,3,4\n", "csv ',' 3x3"),
        (",tea,jam\nam,1,2\nam,3,4\n", "csv ',' 3x3"),
        (",tea,jam\nam,1,2\n,3,4\n", "csv ',' 3x3"),
        // Boards with a hole in the corner.
        (",X,O\nX,O,X\nO,X,O\n", "csv ',' 3x3"),
        (",1,2\n3,5,6\n4,7,8\n", "csv ',' 3x3"),
        (",1,9,3\n10,2,4,5\n11,6,7,8\n12,13,14,15\n", "csv ',' 4x4"),
        (",A,B\nC,E,F\nD,G,H\n", "csv ',' 3x3"),
        (",X\nO,X\n", "csv ',' 2x2"),
        (",1,2\nA,a,b\nB,c,d\n,1,2\nA,e,f\nB,g,h\n", "error f:4: the labels of the columns come again"),
    ]);
}

#[test]
fn exports() {
    check(&[
        ("Reader,X9\nDate,2026-01-02\n\n,1,2,3\nA,.1,.2,.3\nB,.4,.5,.6\n\nEnd of run\n", "csv ',' 2x3"),
        ("Mode,Absorbance,,,\nWave,600,nm,a,b\n<>,1,2,,\nA,.1,.2,,\nB,,,,\nEnd Time:,12:00,,,\n", "csv ',' 2x2"),
        ("Results,,,\n,,1,2\n,A,.1,.2\n,B,.3,.4\n", "csv ',' 2x2"),
        ("Plate 1\n\t1\t2\nA\t1\t2\nB\t3\t4\n\t\t\nPlate 2\tlid\n\t1\t2\nA\t1\t2\nB\t3\t4\n", "tsv '\\t' 2x2 2x2"),
        (",1,2,3\nA,,,\nB,,x,\n,,,\n,1,2,3\nA,,,\nB,,,\n", "csv ',' 2x3 2x3"),
        ("Sales,2026\n\n,q1,q2\nnorth,1,2\nsouth,3,4\n\nSource,us\nUnit,tons\n", "csv ',' 2x2"),
        ("   a  b\n0  1  2\n1  3  4\n\n[2 rows x 2 columns]\n", "spaced ' ' 2x2"),
        ("Details,Values,\n,mon,tue\nam,1.5,2\npm,1,3\n", "csv ',' 2x2"),
        ("Mode,Abs,,\nWave,600,,\n<>,1,2,4\nA,.1,.2,.1\nC,.9,.3,.1\n", "csv ',' 2x3"),
        ("Mode,Abs,,\nWave,600,,\n,1,2,3\nB,.9,.3,.1\n", "csv ',' 1x3"),
        ("Read\tAbs\n\tFull Plate\n\n\t\t2\t1\nA\t450\t.1\t.2\nB\t450\t.3\t.4\n", "tsv '\\t' 2x3"),
        ("Mode,Abs,,\n\n,Temperature: 24,,\n<>,2\nA,.1\nB,.9\n", "csv ',' 2x1"),
        ("name,n,m\ntea,2,\n,5,\nA,3,\njam,x,y\n", "csv ',' 5x3"),
        (
            "tea,hot,green\njam,cold,red\n\n,1,2\nA,x,y\nB,z,w\n",
            "error f:3: a blank line or a note stands between rows",
        ),
        ("name,n\n,5\nA,3\ntea,2\n", "csv ',' 4x2"),
        (
            "Gain,70,80\n,1,2\nA,.1,.2\nB,.3,.4\n",
            "error f:2: a plate starts here, below lines that may be rows; use --skip 1",
        ),
        // What could be data is never passed over.
        ("name,a,b\nx,1,2\n,p,q\nyy,5,6\nzz,7,8\n", "csv ',' 5x3"),
        (",1,2\nA,1,2\nB,3,4\n\nC,5,6\n", "error f:4: a blank line or a note stands between rows"),
        (",1,2\nA,1,2\nB,3,4\n\n1,2,3,4,5\n6,7,8,9,0\n", "csv ',' 2x2 2x5"),
        ("Run 7\n,1,2\nA,1,2\nB,3,4\nMean,2,3\n", "csv ',' 3x2"),
    ]);
}

#[test]
fn the_plates_after_the_sample_have_their_notes_too() {
    let plate = "Cycle 5,,\n,Temperature: 25,\n<>,1,2\nA,.1,.2\nB,,\n,,\n";
    let wanted = format!("csv ','{}", " 2x2".repeat(3000));
    assert!(reading("f", &ReadOptions::default(), &plate.repeat(3000)) == wanted);
}

#[test]
fn signatures() {
    check(&[
        ("\x1b[31mab\x1b[0m\ncd\n", "screen 2x2"),
        ("Text.\n\n|a|b|\n|-|-|\n|1|2|\n", "markdown 2x2"),
        ("|     |\n| --- |\n| #   |\n", "markdown 2x1"),
        ("| X |\n|---|\n| O |\n|---|\n", "text 4x5"),
        ("4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1\n", "fen 8x8"),
        ("+------+---+\n| dish | n |\n+------+---+\n| tea  | 2 |\n+------+---+\n", "boxed 2x2"),
        (" name | note\n------+------\n tea  | a\n --   | --\n jam  | b\n(3 rows)\n", "boxed 4x2"),
        ("a | b\n--|--\n1 | 2\n", "markdown 2x2"),
        ("4k3/8/8\n", "text 1x7"),
        ("! hook\nOO\nO\n", "life 2x2"),
        ("!..\n.O.\n", "text 2x3"),
        ("; 1\n#####\n#@$.#\n#####\n", "sokoban 3x5"),
        ("####\n#@*#\n\n#####\n#@$.#\n", "sokoban 2x4 2x5"),
        ("#####\n#@$.#\n#####\n", "text 3x5"),
        ("Level 1\n#####\n#@..#\n#####\n", "text 3x5"),
        ("P2\n3\n1\n9\n1 2 3\n", "pnm 1x3"),
        ("P1\n#.\n", "text 2x2"),
        ("Glider\nx = 3, y = 3\nbo$2bo$3o!\n", "rle 3x3"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n", "rle 1x1 1x2"),
        ("My map\ntype octile\nheight 1\nwidth 2\nmap\n.@\n", "movingai 1x2"),
        ("Matrix:\n[[1, 2], [3, 4]]\n", "json 2x2"),
        (">>> a\narray([[1, 2],\n       [3, 4]])\n", "json 2x2"),
        ("```python\n[[1, 2], [3, None]]\n```\n", "json 2x2"),
        ("int a[2][3] = {\n  {1, 2, 3},\n  {4, 5, 6}\n};\n", "python 2x3"),
        ("{'a','b'},\n{'c','d'}\n", "python 2x2"),
        ("[[Ann Lee, 3], [Bo, 4]]\n", "python 2x2"),
        ("[[#, .], [., #]]\n", "python 2x2"),
        ("[[X O]\n [O X]]\n", "python 2x2"),
        ("{}{}\n{}{}\n", "text 2x4"),
        ("(o,o)\n /|\\\n", "text 2x5"),
        ("[[.#.\n]]#..\n", "text 2x5"),
        ("..A\\n.B.\\n\n", "text 2x3"),
        ("\"1 0\\n0 1\"\n", "text ' ' 2x2"),
        ("..A\\n.B\n", "text 1x7"),
        ("[1 0; 0 7]\n", "error f:1: this is a matrix from MATLAB"),
        ("[1 0\n 0 7]\n", "error f:1: this is a matrix from MATLAB"),
        ("{\"board\": [[1]]}\n", "error f:1: the JSON has"),
        ("a\0b\n", "error f:1: the line has a NUL"),
    ]);
}

#[test]
fn separators() {
    check(&[
        ("1 0 0\n0 1 0\n", "text ' ' 2x3"),
        ("  1  20\n300   4\n", "spaced ' ' 2x2"),
        ("a\tb\nc\td\n", "tsv '\\t' 2x2"),
        ("1,5;2,5\n3,5;4,5\n", "csv ';' 2x2"),
        ("1,5 2,5\n3,5 4,5\n", "text ' ' 2x2"),
        ("name;note\nAnn;a, b\nBo;c, d\n", "csv ';' 3x2"),
        ("name,tags\nAnn,a;b\nBo,c;d\n", "csv ',' 3x2"),
        ("#,;,#\n#,;,#\n", "csv ',' 2x3"),
        ("X|O|X\nO|X|O\n", "csv '|' 2x3"),
        ("0 || 1 ||\n1 || 0 ||\n", "csv '||' 2x2"),
        ("sep=;\na;b,c\n", "csv ';' 1x2"),
        ("a,\"x\ny\"\nb,c\n", "csv ',' 2x2"),
        ("\"a b\" c\nd e\n", "text ' ' 2x2"),
        ("\" . \"\n. \" .\n", "text ' ' 2x3"),
        ("(0,0) (0,1)\n(1,0) (1,1)\n", "text ' ' 2x2"),
        ("     [,1] [,2]\n[1,]    1    2\n[2,]    3    4\n", "spaced ' ' 2x2"),
        ("bR bN bB\nbP bP bP\n-- -- --\n", "text ' ' 3x3"),
        ("5 3 .  . 7 .\n6 . .  1 9 5\n", "spaced ' ' 2x6"),
        ("🙂 🌲\n🌲 🙂\n", "text ' ' 2x2"),
        ("X O X\n", "text ' ' 1x3"),
        ("0.5\n-2\n11.25\n", "text ' ' 3x1"),
        ("\"a,b\"\n\"c,d\"\n", "csv ',' 2x1"),
        (" 1  2  3\n 9 10 11\n13 14   \n", "spaced ' ' 3x3"),
        ("999   1\n  1 999\n", "spaced ' ' 2x2"),
        ("1.5 2.5 3.5\n4.5     6.5\n7.5 8.5 9.5\n", "error f:2: this row is blank where"),
        ("a;b,c\nd;e,f\n", "error f:1: both ';' and ','"),
        ("1\n1 1\n1 2 1\n", "error f:3: the lines have words between ' '"),
        ("a,b\nc,d\ne,f,g\nh,i\n", "error f:3: this row has 3 cells"),
        ("| 1 | 2 |\n| 3 | 4 |\n", "error f:1: each row has '|'"),
    ]);
}

#[test]
fn drawings_stay_characters() {
    check(&[
        ("XXXXX\nX   X\nX   X\nX   X\nXXXXX\n", "text 5x5"),
        ("WWWWW\nW W W\nW W W\nW W W\nWWWWW\n", "text 5x5"),
        ("Level 1\n1111111\n1     1\n1     1\n1     1\n1111111\n", "text 5x7"),
        ("1111111\n1     1\n1     1\n11111\n", "text 4x7"),
        ("#..,..#\n#.,...#\n#######\n", "text 3x7"),
        ("53  7    \n6  195   \n 98    6 \n", "text 3x9"),
        ("       \n  1 2  \n       \n", "text 3x7"),
        ("#   #\n#   #\n", "text 2x5"),
        ("XX XX\nXX XX\n", "text 2x5"),
        ("X|O|X\n-+-+-\nO|X|O\n", "text 3x5"),
        ("+-----+\n| tea |\n+-----+\n", "text 3x7"),
        ("+------+\n| tea pot |\n+------+\n", "text 3x11"),
        (" 2 \n@  \n  @\n", "text 3x3"),
        (".,\"\n#,\"#\n", "text 2x4"),
        (" S     E\n# ##### #\n#       #\n#########\n", "text 4x9"),
        ("  @  k\n########\n#......#\n", "text 3x8"),
        ("      o o o\n     =======\n @            E\n=====   ========\n", "text 4x16"),
        ("rnbq rk \nppp  ppp\n........\n........\nPPP  PPP\nRNBQ RK \n", "text 6x8"),
        ("XXXX XXXX\nX       X\nX       X\nXXXX XXXX\n", "text 4x9"),
        ("1111 1111\n1       1\n1111 1111\n", "text 3x9"),
        ("   P      E\nXXXXXX  XXXXX\nXXXXXX  XXXXX\n", "text 3x13"),
        ("H   H EEEEE\nH   H E\nHHHHH EEE\nH   H E\nH   H EEEEE\n", "text 5x11"),
        ("-L|F7\n7S-7|\nL|7||\n-L-J|\nL|-JF\n", "text 5x5"),
        ("  +---+\n  |   |\n  O   |\n      |\n=========\n", "text 5x9"),
        ("XXXXXXXXX\nX.......X\nXXXBXCXXX\n  XAXDX\n  XXXXX\n", "text 5x9"),
        ("* * *\n* *\n*\n", "text 3x5"),
        ("1\n2\n3\n", "text 3x1"),
        ("10\n200\n3\n", "text 3x3"),
        ("apple\nbanana\nkiwi\n", "text 3x6"),
        ("hello big world\n", "text 1x15"),
        (",,,\n,,,\n", "text 2x3"),
        ("   \n   \n", "text 2x3"),
    ]);
}

#[test]
fn notes() {
    check(&[
        ("Level 1\n.A\nB.\n", "text 2x2"),
        ("Level 1\n#######\n#..@..#\n", "text 2x7"),
        ("Map\n#.\n.#\n", "text 2x2"),
        ("Title\n=====\n#..#..\n.#..#.\n#..#..\n", "text 3x6"),
        ("3 3\n101\n010\n101\n", "text 3x3"),
        ("4\n1234\n2341\n3412\n4123\n", "text 4x4"),
        ("4\n1234\n2341\n3412\n4123  \n", "text 4x4"),
        ("4\n1234\n2341\n3412\n412\n", "text 4x4"),
        ("width 3\nheight 2\n#.#\n...\n", "text 2x3"),
        ("0 0\n4 5\n.####\n..#..\n#...#\n", "text 3x5"),
        ("CATX\nDOGS\nXXXX\nFind: CAT, DOG\n", "text 3x4"),
        ("```\n#.#\n.@.\n```\n", "text 2x3"),
        ("Board\n1 2 3\n4 5 6\n", "text ' ' 2x3"),
        ("size: 3x3\namount: 1\nC A T\nX D X\nX X S\n", "text ' ' 3x3"),
        ("0,0\n4,5\n1 0 1 1\n0 1 10 0\n1 1 1 1\n", "text ' ' 3x4"),
        ("3\nc x x\nx a x\nx x t\n\ncat\ndog\n", "text ' ' 3x3"),
        ("Level 1\n1 0\n0 1\n", "text ' ' 2x2"),
        ("Level 1\nLevel 2\nLevel 3\n", "text ' ' 3x2"),
        ("Level 1\n1\t0\n4\t2\n", "tsv '\\t' 2x2"),
        ("# x y\n1 2 3\n4 5 6\n", "text ' ' 2x3"),
        ("# x y z\n1 2 3\n4 5 6\n", "text ' ' 2x3"),
        ("# x y\nx # y\ny x #\n", "text ' ' 3x3"),
        ("# of items,price\n3,4.5\n5,6\n", "csv ',' 3x2"),
        ("A =\n\n   1   2   3\n   3   4   5\n", "spaced ' ' 2x3"),
        ("N = 3\n0 1 0\n0 0 1\nSum = 2\n", "text ' ' 2x3"),
        ("Matrix A:\n1 2\n3 4\n", "text ' ' 2x2"),
        ("1\n3 3\n#..\n..#\n...\n", "text 3x3"),
        ("3 3\n*..\n...\n.*.\n0 0\n", "text 3x3"),
        ("2\n3 3\n#..\n..#\n...\n3 3\n...\n.#.\n...\n", "text 3x3 3x3"),
        ("2\n2 3\n#..\n..#\n3 3\n...\n.#.\n...\n", "text 2x3 3x3"),
        ("123\n4 5\n678\n", "text 3x3"),
        ("Name,Notes\nAl,good\nCy,bad\nBo\n", "error f:4: 'Bo' may be"),
        ("1,2,3\n4,5,6\n7\n", "error f:3: '7' may be"),
        ("# by hand\n1 2 3\n4 5 6\n", "text ' ' 2x3"),
        ("1 0 0\n0 1\n0 0 1\n", "text ' ' 3x3"),
        ("Made by,a tool\nDate,2026-01-02\n\n1,2,3\n4,5,6\n", "csv ',' 2x3"),
        ("Plate 1,,\n,,\na,b,c\nd,e,f\n", "csv ',' 2x3"),
        ("wall,,\nwall,wall,wall\nwall,wall,wall\n", "csv ',' 3x3"),
        ("CATDOGS\nCATX\nDOGS\nXXXX\n", "error f:1: 'CATDOGS' may be a row or a note"),
        ("MSSM\nMSMM\nMMMS\nAX\n", "error f:4: 'AX' may be"),
        ("Map\nXOXO\nOXOX\nXXOO\n", "text 3x4"),
        ("Title\nAB\n", "error f:1: 'Title' may be"),
        ("3 2\n1 2\n3 4\n5 6\n", "error f:1: '3 2' may be"),
        ("1 2\n3 4\n5\n", "error f:3: '5' may be"),
        ("hello world\nthis is some text\nend\n", "error f:1: 'hello world' may be"),
    ]);
}

#[test]
fn ends_of_rows() {
    check(&[
        ("1,2,3,\n4,5,6,\n", "csv ',' 2x3"),
        ("1, 2, 3, \n4, 5, 6, \n", "csv ',' 2x3"),
        ("1,2\n3,4,\n", "csv ',' 2x2"),
        ("1,2,\"\"\n3,4,\n", "csv ',' 2x3"),
        ("1,2\n3,4\n,\n,\n", "csv ',' 2x2"),
        ("X,O,X\n,,\n,,\n", "csv ',' 3x3"),
        (",,\n,1,\n,,\n", "csv ',' 3x3"),
        ("#, ,#\n#,@, \n", "csv ',' 2x3"),
        ("1 2 3;\n4 5 6\n", "text ' ' 2x3"),
        ("\t1, 0\n\t0, 1\n", "csv ',' 2x2"),
        ("\t1\t0\n\t0\t1\n", "tsv '\\t' 2x2"),
        ("\t\t#.#\n\t\t.@.\n", "text 2x3"),
        ("###\n#.#\t\t\n###\n", "text 3x3"),
        ("ab \ncd \n", "text 2x2"),
        (" ab \n cd \n", "text 2x4"),
        ("a,b\r\r\nc,d\r\r\n", "csv ',' 2x2"),
        ("a,b\rc,d\r", "csv ',' 2x2"),
    ]);
}

#[test]
fn boards() {
    check(&[
        ("ab\ncd\n\nef\ngh\n", "text 2x2 2x2"),
        ("#..\n.#.\n..#\n\nab\ncd\n", "text 3x3 2x2"),
        ("Gen 0:\n.#.\n.#\n\nGen 1:\n...\n###\n..\n", "text 2x3 3x3"),
        (".#.\n.#.\nGen 0\n...\n###\nGen 1\n", "text 2x3 2x3"),
        ("2 3\n1 2 3\n4 5 6\n2 3\n7 8 9\n1 2 3\n", "text ' ' 2x3 2x3"),
        ("#.#\n.#.\n\n   \n   \n", "text 2x3 2x3"),
        ("#.#\n.#.\n\n   \n", "text 2x3"),
        ("ab\ncd\nef\n\ngh\nij\n", "error f:4: a blank line"),
        ("abcd\nefgh\n\nijkl\nmnop\n", "error f:3: a blank line"),
        (".A\n\nA.\n", "error f:2: a blank line"),
        ("name,n\ntea,1\n\njam,2\nfig,3\n", "error f:3: a blank line"),
        ("1,2\n3,4\n\n5\n6\n", "error f:4: the lines from here on may be a board"),
    ]);
}

#[test]
fn an_extension_says_that_it_is_a_table_but_not_which() {
    let cases = [
        ("1 2\n3 4\n", "text ' ' 2x2"),
        ("a\tb\nc\td\n", "csv '\\t' 2x2"),
        ("Ann Lee\nBo Ray\n", "csv ',' 2x1"),
        ("100\n200\n", "csv ',' 2x1"),
        ("a\nb,c\nd,e,f\n", "csv ',' 3x3"),
        ("#.#\n.@.\n", "text 2x3"),
        ("10101\n01010\n", "text 2x5"),
        ("Ann\nBo\nLee, Jo\nEd\n", "error f.csv:3: this row has 2 cells"),
        ("1\n2\n\n3\n4\n", "error f.csv:3: a blank line"),
        ("a,\x1b[1mb\n", "error f.csv:1: the line has a colour code"),
    ];
    check_named("f.csv", &ReadOptions::default(), &cases);
}

#[test]
fn each_option_settles_only_its_own_question() {
    let (usual, comma) = (ReadOptions::default, Some(Delimiter::byte(b',')));
    for (options, text, wanted) in [
        (ReadOptions { format: Some(&text::TEXT), ..usual() }, "Level 1\n1,0\n0,1\n", "text 2x3"),
        (ReadOptions { format: Some(&csv::CSV), ..usual() }, "Title\n1;0\n0;1\n", "csv ';' 2x2"),
        (ReadOptions { delimiter: comma.clone(), ..usual() }, "[[1, 2], [3, 4]]\n", "csv ',' 1x4"),
        (ReadOptions { delimiter: comma.clone(), ..usual() }, "10\n20,30\n40,50,60\n", "csv ',' 3x3"),
        (ReadOptions { delimiter: comma, format: Some(&text::TEXT), ..usual() }, "\"a,b\",\nc,d,\n", "text ',' 2x3"),
        (ReadOptions { skip: 1, ..usual() }, "#####\n[[1, 2]]\n", "json 1x2"),
        (ReadOptions { skip: 1, ..usual() }, "ab\nab\ncd\n\nef\ngh\n", "text 2x2 2x2"),
        (ReadOptions { skip: 1, boards: Boards::Many, ..usual() }, "ab\nab\ncd\n\nef\ngh\n", "text 2x2 1x2"),
        (ReadOptions { comments: vec![b";".into()], ..usual() }, "1 2\n3 4\n; a\n5 6\n7 8\n", "text ' ' 4x2"),
        (ReadOptions { boards: Boards::Many, ..usual() }, "1,2\n3,4\n\n5\n6\n\n7\n", "csv ',' 2x2 2x1 1x1"),
        (ReadOptions { is_ragged: true, ..usual() }, "Level 1\n\n1 0\n", "text 3x7"),
        (ReadOptions { labels: Labelling::Present, ..usual() }, "a b\nx 1 2\ny 3 4\n", "text ' ' 2x2"),
        (ReadOptions { is_strict: true, ..usual() }, "Level 1\n.A\nB.\n", "error f:1: 'Level 1' is no row"),
    ] {
        check_named("f", &options, &[(text, wanted)]);
    }
}

/// Enough of a piece to fill the sample.
fn many(piece: &str) -> String {
    piece.repeat(70_000 / piece.len())
}

#[test]
fn lines_after_the_sample_are_held_to_its_dialect() {
    let (characters, table) = (many("#.#.#.#.#\n"), many("1,2,3,4,5\n"));
    check(&[
        (&format!("{characters}#.#\n"), "text 7001x9"),
        (&format!("{characters}#.#.#.#.#  \nThe end\n"), "text 7001x9"),
        (&format!("{characters}\n{characters}"), "error f:7001: a blank line"),
        (&format!("{characters}Level 2\n{characters}"), "error f:7001: a blank line"),
        (&format!("{characters}\x1b[1m#\n"), "error f:7001: the line has a colour code"),
        (&format!("{characters}#\0\n"), "error f:7001: the line has a NUL"),
        (&format!("Title\n{}", many("#.\n")), "text 23333x2"),
        (&format!("{0}\n{0}{characters}", "#.\n".repeat(3000)), "error f:3001: a blank line"),
        (&format!("{}\n{characters}", "#.\n".repeat(3000)), "text 3000x2 7000x9"),
        (&format!("{table}1,2,3,4,5,\n,,,,\nEnd of run\n"), "csv ',' 7001x5"),
        (&format!("{table}1,2,3,4,5,6\n"), "error f:7001: this row has 6 cells"),
        (&format!("Title\n{}1\n", many("1 ")), "text ' ' 1x35001"),
    ]);
    // A title comes to be as wide as the rows.
    let grids = String::from_iter((1..3000).map(|number| format!("Grid {number}\n003020600\n900305001\n")));
    assert_eq!(reading("f", &ReadOptions::default(), &grids), format!("text{}", " 2x9".repeat(2999)));
}

#[test]
fn any_text_gets_a_reading_or_an_error_with_its_line() {
    const PIECES: &[&str] = &[
        "\n",
        "\n",
        "\n",
        "1,2,\n",
        " , ,a\n",
        "a;b\n",
        "1 0 1\n",
        "  7  木\n",
        "\tx\t\n",
        "|a||\n",
        "Level 1\n",
        "2 3\n",
        "\"",
        ",",
        " ",
        "  ",
        "\t",
        "#.#",
        "---",
        "```",
        "é",
    ];
    let usual = ReadOptions::default;
    let all_options = [
        usual(),
        ReadOptions { labels: Labelling::Present, ..usual() },
        ReadOptions { boards: Boards::Many, skip: 1, ..usual() },
        ReadOptions { delimiter: Some(Delimiter::Text(b", ".into())), ..usual() },
    ];
    let cases = (text_of(PIECES, 12), 1..8usize, select(&["f", "f.csv"][..]), 0..all_options.len());
    check_cases(3000, 40, cases, |(text, times, name, index)| {
        let found = reading(name, &all_options[index], &text.to_str_lossy().repeat(times));
        let Some(error) = found.strip_prefix("error ") else { return true };
        let line = error.split(':').nth(1).unwrap_or_default();
        assert!(line.parse::<usize>().is_ok() && error.contains("; "), "{error}");
        false
    });
}
