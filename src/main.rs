//! The `landwright` program.

fn main() -> std::process::ExitCode {
    landwright::run()
}
