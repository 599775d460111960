//! Stands between cargo and its tools during `compile`. Cargo starts kaisetsu in place of rustc and of the linker, and
//! kaisetsu starts the real one with changed arguments.
//!
//! Cargo takes `rustflags` from one place only, so flags of ours would replace the author's. And rustc has no way to
//! keep a `#[no_mangle]` function out of a module's exports, and so out of the page.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Holds our flags for rustc, with `SEPARATOR` between them. It is set only for the cargo that `compile` starts.
const FLAGS: &str = "KAISETSU_RUSTC_FLAGS";
const SEPARATOR: &str = "\x1f";
pub const GLUE: &str = "kaisetsu_glue";

/// Makes `cargo` call `program`, which is kaisetsu, for each run of rustc.
pub fn install(cargo: &mut Command, program: &Path, flags: &[String]) {
    cargo.env("RUSTC_WRAPPER", program).env(FLAGS, flags.join(SEPARATOR));
}

/// `None` in an ordinary run of kaisetsu.
pub fn stand_in_for_tool() -> Option<ExitCode> {
    let flags = env::var(FLAGS).ok()?;
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let mut tool =
        if arguments.first()? == "-flavor" { linker(arguments) } else { compiler(&arguments, &flags) };
    let status =
        tool.status().inspect_err(|error| eprintln!("error: cannot start {:?}: {error}", tool.get_program()));
    Some(if status.is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compiler(arguments: &[OsString], flags: &str) -> Command {
    let mut rustc = Command::new(&arguments[0]);
    rustc.args(&arguments[1..]).args(flags.split(SEPARATOR));
    // A crate may forbid what we add to it, such as `unsafe`.
    if !arguments.iter().any(|it| it.to_string_lossy().starts_with("--cap-lints")) {
        rustc.arg("--cap-lints=warn");
    }
    if arguments.windows(2).any(|pair| pair == ["--crate-name", GLUE]) {
        rustc.env("RUSTC_BOOTSTRAP", "1");
    }
    rustc
}

/// With only our exports left, the linker drops all the code and data that they do not reach.
fn linker(arguments: Vec<OsString>) -> Command {
    // Rustc has put its own tools on the `PATH`. A distribution's Rust may use the system's linker instead.
    let exists = |name: &&str| Command::new(name).output().is_ok();
    let mut lld = Command::new(["rust-lld", "lld"].into_iter().find(exists).unwrap_or("rust-lld"));
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        if argument == "--export" {
            let ours = arguments.next().filter(|name| is_ours(&name.to_string_lossy()));
            lld.args(ours.map(|name| [argument, name]).into_iter().flatten());
        } else if !argument.to_string_lossy().starts_with("--export") {
            lld.arg(argument);
        }
    }
    lld
}

pub fn is_ours(export: &str) -> bool {
    matches!(export.strip_prefix("kaisetsu_"), Some("call" | "room" | "text" | "length"))
}
