//! The `landwright-studio` program, which Windows starts without a console.
//!
//! `landwright` itself must keep its console, or a shell would neither show its output nor wait for it.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    landwright::run()
}
