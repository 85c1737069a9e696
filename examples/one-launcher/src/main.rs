//! Prints the versions of the tools that a build needs.

mod probes;
mod process;

fn main() {
    for version in [probes::git(), probes::compiler()] {
        match version {
            Ok(text) => println!("{text}"),
            Err(error) => eprintln!("toolcheck: {error}"),
        }
    }
}
