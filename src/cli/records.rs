//! The options that say how records are written.

use bpaf::{Parser, construct};

use super::output::refuse_png;
use super::{Argument, OptionTable, Options, choose};
use crate::error::Result;
use crate::place::Notation;
use crate::records::{FileColumn, RecordFormat, RecordStyle};

/// How records are written.
pub struct RecordOptions {
    to: Option<RecordFormat>,
    header: bool,
}

impl Options for RecordOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        Self::with_header(table.output.optional("--to=tsv|json", "how to write records"), table)
    }
}

struct AnyRecordFormat(RecordFormat);

const RECORD_FORMATS: [(&str, RecordFormat); 3] =
    [("tsv", RecordFormat::Tsv), ("json", RecordFormat::Json), ("python", RecordFormat::Python)];

impl Argument for AnyRecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        refuse_png(text)?;
        choose(text, "a format for records", RECORD_FORMATS).map(Self)
    }
}

impl Argument for RecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        refuse_png(text)?;
        choose(text, "a format for this tool's records", RECORD_FORMATS.into_iter().take(2))
    }
}

impl RecordOptions {
    /// The parser for a tool that can also print Python.
    pub fn parser_with_python(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let to = table.output.value("--to=tsv|json|python", "how to write records");
        Self::with_header(to.map(|AnyRecordFormat(format)| format).optional().boxed(), table)
    }

    fn with_header(to: Box<dyn Parser<Option<RecordFormat>>>, table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let header = table.output.switch("--header", "print the column names first");
        construct!(Self { to, header }).boxed()
    }

    /// Record options from values that a tool has parsed itself, since its `--to` may also name a format of boards.
    pub fn new(to: Option<RecordFormat>, header: bool) -> Self {
        Self { to, header }
    }

    /// Whether either option was used.
    pub fn is_given(&self) -> bool {
        self.to.is_some() || self.header
    }

    /// The style of the records.
    pub fn style(&self, notation: Notation, file_column: FileColumn) -> RecordStyle {
        RecordStyle { format: self.to.unwrap_or_default(), notation, has_header: self.header, file_column }
    }
}

/// Whether records name their file.
pub struct FileColumnOptions {
    pub with_filename: bool,
    no_filename: bool,
}

impl Options for FileColumnOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let with_filename = table.output.switch("-H, --with-filename", "add the file column even for one FILE");
        let no_filename = table.output.switch("--no-filename", "never add the file column");
        construct!(Self { with_filename, no_filename }).boxed()
    }
}

impl FileColumnOptions {
    /// When records have a file column.
    pub fn column(&self) -> FileColumn {
        if self.no_filename {
            FileColumn::Never
        } else if self.with_filename {
            FileColumn::Always
        } else {
            FileColumn::WithSeveral
        }
    }
}
