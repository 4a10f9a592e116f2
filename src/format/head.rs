//! A board's head: all that its file says besides the cells. It travels with the cells from parser to printer.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::{Layout, LifeHeader, LineRules};
use crate::board::{Axis, CellType, JoinedCell, Labels, Orientation, Point, Size, Transform};
use crate::error::{Error, Result, quote};
use crate::place::Notation;

/// The head of one board. Its clones share what is still being read.
#[derive(Clone)]
pub struct Head {
    /// The board's number in its input, from 1, or 0 if it was not read.
    pub number: usize,
    /// The board's size, if it is held or a header has promised it.
    pub size: Option<Size>,
    pub provenance: Rc<Provenance>,
    pub labels: Option<Rc<Labels>>,
    /// The header fields that only the board's format understands.
    pub(super) fields: Option<Rc<dyn HeaderFields>>,
    /// The types of the cells, if they have types and those are kept.
    pub(super) types: Option<Rc<RefCell<CellTypes>>>,
}

/// How a board was written down. The boards of one input share it.
pub struct Provenance {
    pub layout: Layout,
    /// The rules that the board's lines were read by. `None` for a board that was made, and not read.
    pub rules: Option<LineRules>,
}

/// A format's own fields, such as a rule or a corner. Its parser makes them, and its printer gets them back with
/// [`Head::fields`].
pub trait HeaderFields: Any {
    /// The rule and the position that the fields give to an automaton that is to run on the board.
    fn life_header(&self) -> Result<LifeHeader> {
        Ok(LifeHeader::default())
    }

    /// The fields of a board that is joined from several. `self` is the first board's fields, which `None` keeps.
    fn join(&self, _join: &Join<'_>) -> Result<Option<Rc<dyn HeaderFields>>> {
        Ok(None)
    }

    /// A text that tells the board, in this orientation, from others with the same cells. Most formats have none.
    fn distinction(&self, _orientation: Orientation) -> Vec<u8> {
        Vec::new()
    }

    /// Whether rows that are not written can still change how the others are.
    fn minds_later_rows(&self) -> bool {
        false
    }

    /// Frees what is kept for the rows above this one, which will not be asked about again.
    fn forget_above(&self, _row: usize) {}
}

/// A board that is put together from others.
pub struct Join<'a> {
    /// The heads of the boards that are joined. There is at least one.
    pub heads: &'a [Head],
    pub size: Size,
    /// Where the cell at a point comes from, unless it is new.
    pub source: &'a dyn Fn(Point) -> Option<JoinedCell>,
}

impl Join<'_> {
    /// The labels of the joined board, if the boards have any. Fails unless they agree on each row and column.
    pub fn labels(&self) -> Result<Option<Rc<Labels>>> {
        let all = Vec::from_iter(self.heads.iter().filter_map(|head| head.labels.as_deref()));
        let Some(first) = all.first() else { return Ok(None) };
        if let Some(bare) = self.heads.iter().position(|head| head.labels.is_none()) {
            let cause = format!("board {} has no labels, but another has", bare + 1);
            return Err(Error::new(cause, "use --labels if all have them, or --no-labels to join all as cells"));
        }
        let labels = Labels::for_writing(first.corner(), first.code(Axis::Row, None));
        for axis in [Axis::Row, Axis::Column] {
            for index in 0..self.size.along(axis) {
                let source = self.label_source(&all, axis, index)?;
                labels.push_from(axis, source.map(|cell| (all[cell.board], cell.at.along(axis))));
            }
        }
        Ok(Some(Rc::new(labels)))
    }

    /// A cell of the first board that has a label for a row or a column. `all` has the labels of each board.
    fn label_source(&self, all: &[&Labels], axis: Axis, index: usize) -> Result<Option<JoinedCell>> {
        let label = |cell: &JoinedCell| all[cell.board].text(axis, cell.at.along(axis));
        let cells = (0..self.size.along(axis.other())).filter_map(|across| (self.source)(axis.point(index, across)));
        let mut last_board = None;
        let one_of_each_board = cells.filter(|cell| last_board.replace(cell.board) != Some(cell.board));
        let mut named = one_of_each_board.take(all.len()).filter(|cell| !label(cell).is_empty());
        let Some(first) = named.next() else { return Ok(None) };
        match named.find(|cell| label(cell) != label(&first)) {
            None => Ok(Some(first)),
            Some(other) => {
                let [ours, theirs] =
                    [first, other].map(|cell| format!("{} in board {}", quote(&label(&cell)), cell.board + 1));
                let cause = format!("one {} has the label {ours} and {theirs}", axis.name());
                let remedy =
                    "put them in one order with gridcut --rows or --cols, or join all as cells with --no-labels";
                Err(Error::new(cause, remedy))
            }
        }
    }
}

/// The types that cells had in a board as it was read, which new cells take after.
#[derive(Debug, Clone, Default)]
pub struct CellTypes {
    /// For each text that has a type, the first type that it was read with.
    pub(super) first: HashMap<Vec<u8>, CellType, foldhash::fast::RandomState>,
    pub(super) has_number: bool,
    pub(super) has_constant: bool,
    /// Whether the format has no strings, so that a number is one however it is spelt.
    pub(super) are_all_values: bool,
}

impl CellTypes {
    /// Whether no type is known for any cell.
    pub(super) fn is_empty(&self) -> bool {
        self.first.is_empty() && !self.has_number
    }
}

impl Head {
    /// The head of a board that is made, and is to be written in exactly this layout.
    pub fn new(layout: Layout) -> Self {
        let provenance = Rc::new(Provenance { layout, rules: None });
        Self { number: 0, size: None, provenance, labels: None, fields: None, types: None }
    }

    /// Takes over what a parser has put in its own head.
    #[inline(always)]
    pub fn follow(&mut self, parsed: &Self) {
        if !Rc::ptr_eq(&self.provenance, &parsed.provenance) {
            self.provenance = Rc::clone(&parsed.provenance);
        }
        self.fields.clone_from(&parsed.fields);
        self.types.clone_from(&parsed.types);
    }

    /// How the board was written down.
    pub fn layout(&self) -> &Layout {
        &self.provenance.layout
    }

    /// How many rows stand above the board's own in its file, and how many columns before them.
    #[inline]
    pub fn margin(&self) -> usize {
        self.labels.is_some().into()
    }

    /// How places on the board are written, where the options say `notation`.
    pub fn notation(&self, notation: &Notation) -> Result<Notation> {
        notation.on(self.labels.as_ref(), self.size)
    }

    /// The rule and the position that the file gives an automaton, if any.
    pub fn life_header(&self) -> Result<LifeHeader> {
        self.fields.as_ref().map_or(Ok(LifeHeader::default()), |fields| fields.life_header())
    }

    /// The texts that tell the board from others with the same cells, where it lies as `transform` says.
    pub fn distinctions(&self, transform: &Transform) -> Vec<Vec<u8>> {
        let own = self.fields.as_ref().map(|fields| fields.distinction(transform.orientation));
        let mut texts = Vec::from_iter(own.filter(|text| !text.is_empty()));
        if let Some(labels) = &self.labels {
            let size = transform.orientation.size(transform.part.size());
            for axis in [Axis::Row, Axis::Column] {
                let sources = (0..size.along(axis)).filter_map(|index| transform.source(axis, index));
                texts.extend(sources.map(|source| labels.text(transform.source_axis(axis), source)));
            }
        }
        texts
    }

    /// The head of a joined board. It is the first board's head, with the fields of the others merged in.
    pub fn of_join(join: &Join<'_>) -> Result<Self> {
        let mut head = join.heads[0].clone();
        if let Some(first) = &head.fields
            && let Some(joined) = first.join(join)?
        {
            head.fields = Some(joined);
        }
        Ok(head)
    }

    /// Whether the board must be read on before a part of it can be finished.
    pub fn minds_later_rows(&self) -> bool {
        self.fields.as_ref().is_some_and(|fields| fields.minds_later_rows())
    }

    /// Frees what the head keeps for the rows above the one that `row` gives, so that a stream takes bounded memory.
    #[inline]
    pub fn forget_above(&self, row: impl Fn() -> usize) {
        if let Some(fields) = &self.fields {
            fields.forget_above(row());
        }
        if let Some(labels) = &self.labels {
            labels.forget_above(row());
        }
    }

    /// The fields, if they are of this type: a board from another format has none that a printer knows.
    pub(super) fn fields<T: HeaderFields>(&self) -> Option<&T> {
        let fields: &dyn Any = self.fields.as_deref()?;
        fields.downcast_ref()
    }
}
