fn main() -> std::process::ExitCode {
    firedrill::run()
}
