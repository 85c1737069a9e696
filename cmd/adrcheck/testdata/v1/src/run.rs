fn run() {
    std::process::Command::new("ls");
}
