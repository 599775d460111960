//! The command line. Takes the arguments, runs the command, and returns its exit code.

mod arguments;
mod build;
mod calc;
mod compile;
mod init;
mod pin;
mod pipeline;
mod serve;
mod summary;
mod symbols;
mod terminal;
mod test;
mod write;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use terminal::Terminal;

use crate::base::stack;

/// Runs the `kaisetsu` command with the arguments of this process.
pub fn run() -> ExitCode {
    let command = || stack::with_room(stack::USUAL, || dispatch(Arguments::parse()));
    crate::figures::runners::rust::stand_in_for_tool().unwrap_or_else(command)
}

fn dispatch(Arguments { command, quiet }: Arguments) -> ExitCode {
    let terminal = Terminal { is_quiet: quiet };
    if matches!(command, Command::Build(_) | Command::Check(_)) {
        // Make this thread one of the workers, so that it need not be woken after each parallel step.
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    let succeeded = match command {
        Command::Init(arguments) => init::init(&arguments, &terminal),
        Command::Serve(arguments) => serve::serve(&arguments, &terminal),
        Command::Build(arguments) => build::build(&arguments, &terminal),
        Command::Check(arguments) => build::check(&arguments, &terminal),
        Command::Pin(arguments) => pin::pin(&arguments, &terminal),
        Command::Test(arguments) => test::test(&arguments, &terminal),
        Command::Compile(arguments) => compile::compile(&arguments, &terminal),
        Command::Symbols(arguments) => symbols::symbols(&arguments, &terminal),
        Command::Calc(arguments) => match calc::run(arguments) {
            Ok(text) => {
                terminal.answer(&text);
                true
            }
            Err(problems) => terminal.conclude(&problems, "".as_ref(), false),
        },
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "kaisetsu", &mut script);
            terminal.answer(&String::from_utf8_lossy(&script));
            true
        }
    };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
