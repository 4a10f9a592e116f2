//! Tests through the real binaries, a module a topic.

mod boxed;
mod compaction;
mod duplicates;
mod faults;
mod formats;
mod fuzz;
mod glyphs;
mod golden;
mod grid;
mod head;
mod in_place;
mod inference;
mod laws;
mod library;
mod manual;
mod many_files;
mod paste;
mod path;
mod rasters;
mod regions;
mod render;
mod scale;
mod screens;
mod search;
mod seeking;
mod setup;
mod splicing;
mod stages;
mod support;
mod tables;
mod terminal;
#[path = "../../src/testing.rs"]
mod testing;
mod transcript;
mod view;
