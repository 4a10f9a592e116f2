//! The one form that a board has however it is turned or mirrored.

use std::cmp::Ordering;

use super::cut::{Cutting, Padding};
use super::flip::Flipper;
use super::glyphs::{GlyphTurner, Glyphs};
use crate::board::{
    Bits, Board, Case, CellBuf, CellKind, CellSet, Cells, Code, Orientation, Palette, Point, Rect, Selector, Size,
    Transform, limits,
};
use crate::error::Result;

/// A board with no side longer than this is turned a cell at a time, which is faster than setting up a [`Flipper`].
const SMALL_SIDE: usize = 16;

/// Finds the canonical form of one board after another. It keeps no codes between them.
pub struct Canonizer {
    floors: Option<Floors>,
    /// A copy of the current board, if it had to be trimmed or filled.
    rectangle: Board,
    row: CellBuf,
    flipper: Flipper,
    /// A turner for each orientation, if cells can be pieces of a drawing.
    turners: Vec<GlyphTurner>,
    /// A copy of the current board, if pieces of a drawing had to be turned.
    with_twins: Board,
}

/// A board's canonical form, which lasts until the next is made.
pub struct CanonicalForm<'a> {
    /// Where the form lies on the original board.
    pub transform: Transform,
    /// The form's cells, before they are turned.
    rectangle: &'a Board,
    flipper: &'a mut Flipper,
}

/// The characters that all mean floor. Edges that hold only floor are trimmed.
struct Floors {
    plain: u8,
    any: Selector,
    mask: Bits,
    /// A copy of the current board, if it had floors other than the plain one.
    board: Board,
}

impl Canonizer {
    /// `floors` are ASCII characters. Each is replaced by the first, and edges that hold only floor are trimmed.
    pub fn new(floors: &[u8], kind: CellKind) -> Self {
        let orientations = if kind.is_drawn() { &Orientation::ALL[..] } else { &[] };
        Self {
            turners: orientations.iter().map(|&orientation| GlyphTurner::new(orientation, Glyphs::Drawing)).collect(),
            with_twins: Board::default(),
            floors: Floors::new(floors),
            rectangle: Board::default(),
            row: CellBuf::default(),
            flipper: Flipper::default(),
        }
    }

    /// Fills short rows with `gap`, and takes the orientation with the fewest rows, then the least bytes in reading
    /// order.
    pub fn form<'a>(&'a mut self, mut board: &'a Board, gap: Code, palette: &mut Palette) -> Result<CanonicalForm<'a>> {
        let mut part = Rect::new(Point::default(), board.size());
        if let Some(floors) = &mut self.floors {
            let plain = floors.plain.into();
            board = floors.made_plain(board, palette)?;
            part = trimmed(board, plain);
        }
        if !board.is_rectangular() || part.size() != board.size() {
            limits::check_held(part.size().area())?;
            let padding = Some(Padding { margin: 0, fill: gap });
            let cutting = Cutting { part: part.clone(), ..Cutting::whole(board, padding) };
            self.rectangle.clear();
            for row in 0..cutting.size().rows {
                self.rectangle.push_row(cutting.row(row, 0..usize::MAX, &mut self.row))?;
            }
            board = &self.rectangle;
        }
        let turners = if palette.is_ascii() { &mut [] } else { &mut self.turners[..] };
        let twins = Vec::from_iter(turners.iter_mut().map(|turner| turner.twins(palette)));
        let orientation = if twins.iter().any(Option::is_some) {
            let least = least_with_twins(board, &twins, palette);
            if let Some(twins) = twins[least] {
                self.with_twins.clone_from(board);
                self.with_twins.cells_mut().translate(twins);
                board = &self.with_twins;
            }
            Orientation::ALL[least]
        } else {
            least_orientation(board, palette)
        };
        let transform = Transform { orientation, ..Transform::of_part(part) };
        Ok(CanonicalForm { transform, rectangle: board, flipper: &mut self.flipper })
    }
}

impl CanonicalForm<'_> {
    /// The size of the form.
    pub fn size(&self) -> Size {
        self.transform.orientation.size(self.rectangle.size())
    }

    /// Passes the form's rows to `emit`, from the top.
    pub fn each_row(&mut self, mut emit: impl FnMut(Cells<'_>) -> Result<()>) -> Result<()> {
        let (orientation, size) = (self.transform.orientation, self.rectangle.size());
        let (Cells::U8(bytes), ..=SMALL_SIDE) = (self.rectangle.cells(), size.rows.max(size.cols)) else {
            // A rectangle has no gaps, so any code will do for them.
            return self.flipper.flip(self.rectangle, orientation, Code::SPACE, emit);
        };
        let (walk, mut buffer) = (Walk::new(orientation, size), [0; SMALL_SIDE]);
        let cells = &mut buffer[..walk.size.cols];
        for row in 0..walk.size.rows {
            for (col, cell) in cells.iter_mut().enumerate() {
                *cell = bytes[walk.index(row, col)];
            }
            emit(Cells::U8(cells))?;
        }
        Ok(())
    }
}

impl Floors {
    fn new(floors: &[u8]) -> Option<Self> {
        let any = Selector::new(CellSet::of(floors.chunks(1), Case::Exact));
        Some(Self { plain: *floors.first()?, any, mask: Bits::default(), board: Board::default() })
    }

    /// The board with every floor cell replaced by the plain floor.
    fn made_plain<'a>(&'a mut self, board: &'a Board, palette: &Palette) -> Result<&'a Board> {
        if let Cells::U8(bytes) = board.cells()
            && self.any.count(board.cells(), palette) == memchr::memchr_iter(self.plain, bytes).count()
        {
            return Ok(board);
        }
        self.board.clear();
        for block in board.blocks() {
            self.board.push(block)?;
        }
        self.any.mask(board.cells(), palette, &mut self.mask);
        self.board.cells_mut().fill_marked(&self.mask, self.plain.into());
        Ok(&self.board)
    }
}

/// What is left of a board without its edges of floor. Unlike [`super::cut::bounds`] it reads only those edges.
fn trimmed(board: &Board, floor: Code) -> Rect {
    let Size { rows, cols } = board.size();
    let has_ink = |&row: &usize| board.row(row).iter().any(|code| code != floor);
    let Some(top) = (0..rows).find(has_ink) else { return Rect::default() };
    let bottom = (top..rows).rfind(has_ink).unwrap_or(top);
    let (mut left, mut right) = (cols, 0);
    for row in top..=bottom {
        let cells = board.row(row);
        left = (0..left.min(cells.len())).find(|&col| cells.at(col) != floor).unwrap_or(left);
        right = (right..cells.len()).rfind(|&col| cells.at(col) != floor).map_or(right, |last| last + 1);
    }
    Rect { rows: top..bottom + 1, cols: left..right }
}

/// The orientation of a rectangular board with the fewest rows, then the least bytes. The first wins a tie.
fn least_orientation(board: &Board, palette: &Palette) -> Orientation {
    let by_text = |ours: Code, theirs: Code| palette.text(ours).cmp(&palette.text(theirs));
    match board.cells() {
        Cells::U8(bytes) if palette.is_ascii() => least_by(bytes, board.size(), |ours, theirs| ours.cmp(&theirs)),
        Cells::U8(bytes) => least_by(bytes, board.size(), |ours, theirs| by_text(ours.into(), theirs.into())),
        Cells::U32(codes) => least_by(codes, board.size(), by_text),
    }
}

/// The index of the least orientation of a drawing, whose cells become their `twins` in each orientation.
fn least_with_twins(board: &Board, twins: &[Option<&[Code]>], palette: &Palette) -> usize {
    let walks = Orientation::ALL.map(|orientation| Walk::new(orientation, board.size()));
    let texts = |index: usize| {
        let walk = &walks[index];
        walk.size.points().map(move |Point { row, col }| {
            let code = board.cells().at(walk.index(row, col));
            palette.text(twins[index].map_or(code, |twins| twins[code.index()]))
        })
    };
    let order = |&ours: &usize, &theirs: &usize| {
        walks[ours].size.rows.cmp(&walks[theirs].size.rows).then_with(|| texts(ours).cmp(texts(theirs)))
    };
    (0..walks.len()).min_by(order).unwrap_or(0)
}

fn least_by<T: Copy + Eq>(cells: &[T], size: Size, order: impl Fn(T, T) -> Ordering) -> Orientation {
    let mut least = Walk::new(Orientation::NONE, size);
    for &orientation in &Orientation::ALL[1..] {
        let walk = Walk::new(orientation, size);
        if walk.compare(&least, cells, &order) == Ordering::Less {
            least = walk;
        }
    }
    least.orientation
}

/// The order in which an orientation reads the cells of a rectangular board, as steps of their index.
struct Walk {
    orientation: Orientation,
    /// The size of the result.
    size: Size,
    first: isize,
    down: isize,
    right: isize,
}

impl Walk {
    #[inline]
    fn new(orientation: Orientation, size: Size) -> Self {
        let (rows, cols) = (size.rows as isize, size.cols as isize);
        let (top, down) = if orientation.reverses_rows { (rows - 1, -cols) } else { (0, cols) };
        let (left, right) = if orientation.reverses_cols { (cols - 1, -1) } else { (0, 1) };
        let (down, right) = if orientation.transposes { (right, down) } else { (down, right) };
        Self { orientation, size: orientation.size(size), first: top * cols + left, down, right }
    }

    #[inline]
    fn index(&self, row: usize, col: usize) -> usize {
        (self.first + row as isize * self.down + col as isize * self.right) as usize
    }

    /// Orders two results by their rows, and then by the first cell in which they differ.
    #[inline]
    fn compare<T: Copy + Eq>(&self, other: &Self, cells: &[T], order: impl Fn(T, T) -> Ordering) -> Ordering {
        if self.size != other.size {
            return self.size.rows.cmp(&other.size.rows);
        }
        for row in 0..self.size.rows {
            for col in 0..self.size.cols {
                let (ours, theirs) = (cells[self.index(row, col)], cells[other.index(row, col)]);
                if ours != theirs && order(ours, theirs) != Ordering::Equal {
                    return order(ours, theirs);
                }
            }
        }
        Ordering::Equal
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prop_oneof;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    type Rows = Vec<Vec<&'static str>>;

    fn turned(rows: &Rows) -> Rows {
        let cols = rows.first().map_or(0, Vec::len);
        (0..cols).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect()
    }

    /// Writes out all eight orientations, and takes the least.
    fn plain_form(mut rows: Rows, has_floors: bool) -> Rows {
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        for row in &mut rows {
            row.resize(cols, " ");
            row.iter_mut().filter(|cell| has_floors && **cell == "-").for_each(|cell| *cell = " ");
        }
        for _ in 0..4 {
            while has_floors && rows.last().is_some_and(|row| row.iter().all(|&cell| cell == " ")) {
                rows.pop();
            }
            rows = turned(&rows);
        }
        let mut all = Vec::new();
        for _ in 0..4 {
            rows = turned(&rows);
            all.extend([rows.clone(), rows.iter().rev().cloned().collect()]);
        }
        all.into_iter().min_by_key(|rows| (rows.len(), rows.clone())).unwrap()
    }

    #[test]
    fn the_form_is_the_least_of_all_eight() {
        let boards_of = |cells: &'static [&'static str]| vec(vec(vec(select(cells), 1..5), 1..5), 1..4);
        let boards =
            prop_oneof![boards_of(&["#", "#", "$", " "]), boards_of(&["#", "#", "#", " ", " ", "-", "é", "à"])];
        check_cases(400, 70, (boards, select(&["", " -"][..]), select(&[0, 300][..])), |(boards, floors, crowd)| {
            let (mut canonizer, mut palette) =
                (Canonizer::new(floors.as_bytes(), CellKind::Characters), Palette::default());
            for word in 0..crowd {
                palette.code(format!("w{word}").as_bytes());
            }
            let mut has_turned = false;
            for rows in boards {
                let mut board = Board::default();
                for row in &rows {
                    let codes = Vec::from_iter(row.iter().map(|cell| palette.code(cell.as_bytes())));
                    board.push_row(Cells::U32(&codes)).unwrap();
                }
                let mut form = canonizer.form(&board, Code::SPACE, &mut palette).unwrap();
                let mut found = Vec::new();
                form.each_row(|row| {
                    found.push(Vec::from_iter(
                        row.iter().map(|code| str::from_utf8(palette.stored_text(code)).unwrap()),
                    ));
                    Ok(())
                })
                .unwrap();
                assert_eq!(found, plain_form(rows, !floors.is_empty()));
                assert_eq!(form.size().rows, found.len());
                has_turned |= form.transform.orientation != Orientation::NONE;
            }
            has_turned
        });
    }
}
