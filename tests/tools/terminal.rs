//! The tools on a real pseudo-terminal.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::{project, run, shell, tool};

pub const ROWS: u16 = 24;
pub const COLS: u16 = 80;

struct Terminal {
    master: File,
    child: Child,
}

impl Terminal {
    fn start(mut command: Command) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap();
        let slave = rustix::fs::open(
            OsStr::from_bytes(name.as_bytes()),
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .unwrap();
        tcsetwinsize(&slave, Winsize { ws_row: ROWS, ws_col: COLS, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let child =
            command.stdin(slave.try_clone().unwrap()).stdout(slave.try_clone().unwrap()).stderr(slave).spawn().unwrap();
        Self { master: master.into(), child }
    }

    /// What is shown up to `end`, or until the terminal closes.
    fn read_until(&mut self, end: Option<&str>) -> String {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while end.is_none_or(|end| !shown.ends_with(end.as_bytes())) && matches!(self.master.read(&mut byte), Ok(1)) {
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap().replace("\r\n", "\n")
    }

    fn finish(mut self) -> String {
        let shown = self.read_until(None);
        assert!(self.child.wait().unwrap().success(), "{shown}");
        shown
    }
}

pub fn shown(script: &str) -> String {
    Terminal::start(shell(script, &project(""))).finish()
}

#[test]
fn gridgame_prompts_and_answers() {
    const PROMPT: &str = "Enter a coordinate: ";
    for (farewell, echo) in [("Q\n", "Q\n"), ("\x04", "\n")] {
        let mut command = tool("gridgame");
        command.arg("2");
        let mut game = Terminal::start(command);
        let greeting = "gridgame: type ROW, COL to place a mark; q quits";
        assert_eq!(game.read_until(Some(PROMPT)), format!("{greeting}\n..\n..\n{PROMPT}"));
        for (typed, answer) in [
            ("1, 0\n", "..\nX.\n"),
            ("2 0\n", "gridgame: 2,0 is outside the 2x2 board, which reaches from 0,0 to 1,1; try again\n"),
        ] {
            game.master.write_all(typed.as_bytes()).unwrap();
            assert_eq!(game.read_until(Some(PROMPT)), format!("{typed}{answer}{PROMPT}"));
        }
        game.master.write_all(farewell.as_bytes()).unwrap();
        assert!(game.finish().ends_with(echo));
    }
}

#[test]
fn a_tool_that_waits_for_the_keyboard_says_so_once() {
    for command in [
        "damier-decode",
        "gridcheck",
        "gridcheck --lines",
        "gridcut",
        "griddiff --inline A -",
        "gridfind A",
        "gridflip cw",
        "gridpaste",
        "gridpath -s A",
        "gridregions",
        "gridsub A B",
        "gridview",
        "rr-render",
    ] {
        let words: Vec<&str> = command.split(' ').collect();
        let typed = if words[0] == "rr-render" { "0,0:A\n" } else { "A\n" };
        let mut waiting = tool(words[0]);
        waiting.args(&words[1..]);
        let mut terminal = Terminal::start(waiting);
        terminal.master.write_all(format!("{typed}\x04").as_bytes()).unwrap();
        let shown = terminal.finish();
        assert_eq!(shown.matches(&format!("{}: waiting for ", words[0])).count(), 1, "{command}: {shown}");
        assert_eq!(run(&words, typed).stderr, "", "{command}");
    }
}

#[test]
fn rr_render_with_a_size_does_not_wait_for_the_keyboard() {
    assert_eq!(shown("rr-render 3"), "###\n###\n###\n");
}

#[test]
fn colour_is_for_a_terminal_without_no_color() {
    assert_eq!(shown("gridfind --show A --inline .A"), ".\x1b[1m\x1b[7m\x1b[31mA\x1b[0m\n");
    assert_eq!(shown("NO_COLOR=1 gridfind --show A --inline .A"), ".A\n");
}

#[test]
fn no_control_from_the_input_reaches_a_terminal() {
    for command in ["gridflip none", "damier-decode", "gridfind -v . --show", "gridview", "griddiff --show /dev/null -"]
    {
        let text =
            shown(&format!(r"printf '\033]0;x\007\302\233\342\200\256\n' | NO_COLOR=1 {command} --from text; true"));
        assert!(text.contains('␛') && !text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{command}: {text:?}");
    }
}
