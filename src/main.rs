fn main() -> std::process::ExitCode {
    firedrill::exec::serve_if_launcher();
    firedrill::cli::run()
}
