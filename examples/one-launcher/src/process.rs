//! Owns every child, from its start until it has been waited for.

use std::io;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_secs(5);

/// Runs a program that prints a line or two, and returns what it printed.
pub fn output(program: &str, arguments: &[&str]) -> io::Result<String> {
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > BUDGET {
            child.kill()?;
            child.wait()?;
            return Err(io::Error::other(format!("{program} took over {BUDGET:?}")));
        }
        sleep(Duration::from_millis(10));
    }
    let printed = child.wait_with_output()?.stdout;
    Ok(String::from_utf8_lossy(&printed).trim().to_owned())
}
