//! The commands, their flags and their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::terminal::Format;

#[derive(Parser)]
#[command(
    version,
    about,
    propagate_version = true,
    after_help = "\
Examples:
  kaisetsu init walkthrough     Start a site in ./walkthrough
  kaisetsu serve walkthrough    Preview it while you write
  kaisetsu pin walkthrough      Update the pins of code that moved or changed
  kaisetsu build walkthrough    Write it to walkthrough/public

Exit codes: 0 success, 1 a problem in the site or its inputs, 2 wrong usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print only errors and warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a small site with an excerpt and a calculator
    #[command(after_help = "\
Examples:
  kaisetsu init walkthrough
  kaisetsu init walkthrough --github-pages

Inside a git repository, the site can quote any file of that repository.")]
    Init(Init),
    /// Preview the site on 127.0.0.1, and reload it when a chapter or a source changes
    #[command(after_help = "\
Examples:
  kaisetsu serve --open
  kaisetsu serve docs --port 8080")]
    Serve(Serve),
    /// Write the site to DIR/public
    #[command(after_help = "\
Examples:
  kaisetsu build
  kaisetsu build docs --strict --out _site")]
    Build(Build),
    /// Find the problems that a build would, and write nothing
    #[command(after_help = "\
Examples:
  kaisetsu check --strict --locked
  kaisetsu check docs --github    In a workflow, to annotate a pull request")]
    Check(Check),
    /// Record what each excerpt quotes in kaisetsu.lock, and mend excerpts whose code moved
    #[command(after_help = "\
Examples:
  kaisetsu pin                                Record new excerpts and show changed ones
  kaisetsu pin --review                       Go through the changes one by one
  kaisetsu pin --accept=content/loop.md:12    Accept the change of one excerpt
  kaisetsu pin --accept=content/loop.md       Accept the changes in one chapter
  kaisetsu pin --accept=src/clock.rs          Accept the changes in one source
  kaisetsu pin --accept                       Accept every change")]
    Pin(Pin),
    /// Run the commands of each `console test` fence, and compare what they print with what the fence shows
    #[command(after_help = "\
Examples:
  kaisetsu test
  kaisetsu test --accept    Write the new output into the chapters
  kaisetsu test README.md   Test one Markdown file, in its own folder

This runs whatever the chapters say, with your rights. No other command does.")]
    Test(Test),
    /// Record the Python and other programs that calculators call, and build their Rust into wasm
    #[command(after_help = "\
Examples:
  kaisetsu compile
  kaisetsu compile docs

This runs your code, with your rights. Commit DIR/kaisetsu-recorded and DIR/kaisetsu-wasm.
After that, `build` needs neither Python nor a Rust toolchain.")]
    Compile(super::compile::Arguments),
    /// List the names that `symbol=` can quote from a source, with their lines
    #[command(after_help = "\
Examples:
  kaisetsu symbols src/clock.rs
  kaisetsu symbols game.js --json")]
    Symbols(Symbols),
    /// Run a built-in calculator in the terminal
    #[command(after_help = "\
Examples:
  kaisetsu calc frame-skip hz=144
  kaisetsu calc frame-distance fps=10 --json")]
    Calc(super::calc::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  kaisetsu completions bash > ~/.local/share/bash-completion/completions/kaisetsu
  kaisetsu completions fish > ~/.config/fish/completions/kaisetsu.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Init {
    /// The site's folder, which is made if it is missing
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Also write a workflow that publishes the site on GitHub Pages
    #[arg(long)]
    pub github_pages: bool,
}

#[derive(Args)]
pub struct Serve {
    /// The site's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 3000)]
    pub port: u16,
    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
    #[command(flatten)]
    pub book: MdbookOptions,
}

#[derive(Args)]
pub struct Build {
    /// The site's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Write here instead of DIR/public: a new or empty folder, or one that kaisetsu wrote
    #[arg(long)]
    pub out: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Fail if anything has no pin in kaisetsu.lock
    #[arg(long)]
    pub locked: bool,
    /// Publish excerpts whose code has changed, with a visible mark
    #[arg(long)]
    pub allow_stale: bool,
    #[command(flatten)]
    pub book: MdbookOptions,
}

#[derive(Args)]
pub struct Check {
    /// The site's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Fail if anything has no pin in kaisetsu.lock
    #[arg(long)]
    pub locked: bool,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub book: MdbookOptions,
}

#[derive(Args)]
pub struct Test {
    /// The site's folder, or a Markdown file
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Rewrite the lines of output that differ
    #[arg(long)]
    pub accept: bool,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Symbols {
    /// The source, from the current folder
    pub file: PathBuf,
    /// Print them as a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Pin {
    /// The site's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Record changed code: all of it, or only that of a CHAPTER:LINE, a chapter or a source
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub accept: Vec<String>,
    /// Show each change in turn, and ask whether to accept it
    #[arg(long, conflicts_with = "accept")]
    pub review: bool,
    #[command(flatten)]
    pub book: MdbookOptions,
}

#[derive(Args, Default)]
pub struct MdbookOptions {
    /// Run the preprocessors that an mdBook book's book.toml names
    #[arg(long)]
    pub preprocess: bool,
}

impl Pin {
    /// `--accept` was given without a value.
    pub fn accepts_all(&self) -> bool {
        self.accept.iter().any(String::is_empty)
    }
}
