fn main() {
    firedrill::exec::serve_if_launcher();
}
