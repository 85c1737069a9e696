//! Asks each tool for its version. A mention of Command::new("git") in a comment is no call.

use std::io;

use crate::process;

pub fn git() -> io::Result<String> {
    process::output("git", &["--version"])
}

pub fn compiler() -> io::Result<String> {
    process::output("rustc", &["--version"])
}
