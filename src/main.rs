//! The `stop-thief` program.

fn main() -> std::process::ExitCode {
    stop_thief::cli::run()
}
