//! The prompt of `pin --review`. Shows one change, and returns the author's answer.

use std::io::{BufRead, IsTerminal, Write};
use std::path::Path;
use std::process::Command;

use anstyle::{AnsiColor, Style};

use crate::base::diagnostic::print::printable;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;
use crate::base::text::diff::{Change, DiffLine};
use crate::checks::review::{ChangedExcerpt, Question};
use crate::commands::terminal::counted;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
/// The most lines shown of a diff, and of the prose that still has an old name.
const MOST_SHOWN: usize = 200;
/// The most characters shown before a name in a line of prose.
const LEAD: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Accept,
    Skip,
    Edit,
    Quit,
}

/// `turn` is `(2, 5)` for the second question of five.
pub fn ask(question: &Question, turn: (usize, usize)) -> Result<Answer, Diagnostic> {
    let mut text = format!("\n{BOLD}Change {} of {}{BOLD:#}", turn.0, turn.1);
    if let Some((old, new)) = &question.renaming {
        text += &format!(": `{old}` became `{new}`, in {}", counted(question.excerpts.len(), "excerpt"));
    }
    text.extend(question.excerpts.iter().map(describe));
    if let Some((old, _)) = question.renaming.as_ref().filter(|_| !question.mentions.is_empty()) {
        text += &format!("\n{BOLD}The prose still says `{old}`:{BOLD:#}\n");
        text.extend(question.mentions.iter().take(MOST_SHOWN).map(with_its_line));
    }
    text += "\n";
    let may_accept = question.excerpts.iter().all(|excerpt| excerpt.obstacles.is_empty());
    let keys = [
        ('a', "accept", "the prose is true of the new code"),
        ('s', "skip", "leave it for later"),
        ('e', "edit", "open the chapter in your editor"),
        ('q', "quit", "keep what was accepted so far"),
    ];
    for (key, name, what) in &keys[usize::from(!may_accept)..] {
        text += &format!("  {BOLD}{key}{BOLD:#} {name:7}{DIM}{what}{DIM:#}\n");
    }
    // Not through `Terminal`, since a question must show even under `--quiet`.
    let _ = anstream::stderr().write_all(text.as_bytes());
    loop {
        match read_key()?.to_ascii_lowercase() {
            'a' if may_accept => return Ok(Answer::Accept),
            's' => return Ok(Answer::Skip),
            'e' => return Ok(Answer::Edit),
            'q' => return Ok(Answer::Quit),
            _ => {}
        }
    }
}

fn describe(ChangedExcerpt { name, prose, obstacles, change, .. }: &ChangedExcerpt) -> String {
    let quoted = |lines: &[String]| {
        lines.iter().map(|it| format!("  {DIM}│{DIM:#} {}\n", printable(it))).collect::<String>()
    };
    let mut text = format!("\n{BOLD}{}{BOLD:#}: {}\n", printable(name), printable(&change.headline));
    let diff: String = change.diff.iter().take(MOST_SHOWN).map(diff_line).collect();
    let more =
        change.diff.len().checked_sub(MOST_SHOWN + 1).map(|more| format!("and {} more lines", more + 1));
    let remarks: String =
        more.iter().chain(&change.remarks).map(|it| format!("  {}\n", printable(it))).collect();
    let titled = |title: &str, body: String| {
        if body.is_empty() { body } else { format!("{BOLD}{title}{BOLD:#}\n{body}") }
    };
    let (running, retyping): (Vec<_>, Vec<_>) = prose.figures.iter().partition(|it| it.formulas.is_empty());
    let obstacle = |problem: &Diagnostic| {
        problem.place().map(with_its_line).unwrap_or_default()
            + &format!("    {}\n", printable(&problem.message))
    };
    let sections = [
        quoted(&prose.above),
        diff,
        quoted(&prose.notes),
        quoted(&prose.below),
        remarks,
        titled("These figures run it:", running.iter().map(|it| with_its_line(&it.place)).collect()),
        titled(
            "These figures run no code. If they retype this, mend them too:",
            retyping.iter().map(|it| with_its_line(&it.place) + &quoted(&it.formulas[1..])).collect(),
        ),
        titled(
            "This prose names it too:",
            prose.mentions.iter().take(MOST_SHOWN).map(with_its_line).collect(),
        ),
        titled("It cannot be accepted until this is mended:", obstacles.iter().map(obstacle).collect()),
    ];
    text.extend(sections.iter().filter(|it| !it.is_empty()).map(|section| format!("\n{section}")));
    text
}

fn with_its_line(place: &Place) -> String {
    let line = place.text.line(place.line()).trim();
    // A paragraph may be one long line, so start near the place.
    let cut = line.char_indices().nth(place.column().saturating_sub(LEAD)).map_or(0, |(at, _)| at);
    let line = format!("{}{}", if cut > 0 { "…" } else { "" }, shorten(&line[cut..]));
    format!("  {}\n", printable(&format!("{}:{}: {line}", place.text.name, place.line())))
}

/// Changed words are in reverse video or, without colours, in brackets as `git diff --word-diff` has them.
fn diff_line(line: &DiffLine) -> String {
    let DiffLine::Line { change, text, words } = line else { return "    …\n".into() };
    let (sign, style, brackets) = match change {
        None => (' ', Style::new(), ["", ""]),
        Some(Change::Removed) => ('-', AnsiColor::Red.on_default(), ["[-", "-]"]),
        Some(Change::Added) => ('+', AnsiColor::Green.on_default(), ["{+", "+}"]),
    };
    let has_colours = anstream::stderr().current_choice() != anstream::ColorChoice::Never;
    let ([open, close], lit) = (if has_colours { ["", ""] } else { brackets }, style.invert());
    let (mut shown, mut done) = (format!("  {style}{sign} "), 0);
    for word in words {
        let (same, changed) = (printable(&text[done..word.start]), printable(&text[word.clone()]));
        shown += &format!("{same}{lit}{open}{changed}{close}{lit:#}{style}");
        done = word.end;
    }
    format!("{shown}{}{style:#}\n", printable(&text[done..]))
}

/// Reads one key in a terminal. From a pipe, it reads a line and takes its first letter.
fn read_key() -> Result<char, Diagnostic> {
    let screen = console::Term::stderr();
    if std::io::stdin().is_terminal() && screen.is_term() {
        return Ok(match screen.read_key_raw() {
            Ok(console::Key::Char('\u{4}') | console::Key::CtrlC) | Err(_) => 'q',
            Ok(console::Key::Char(key)) => key,
            Ok(_) => ' ',
        });
    }
    let line = std::io::stdin().lock().lines().next().and_then(Result::ok).ok_or_else(|| {
        Diagnostic::error(
            "review-unanswered",
            "`--review` asks its questions in a terminal, and got no answer",
        )
        .hint("in a script, name what to accept: `kaisetsu pin --accept=CHAPTER`")
    })?;
    Ok(line.trim().chars().next().unwrap_or(' '))
}

/// Opens the editor that `VISUAL` or `EDITOR` names, and waits for it.
pub fn edit(place: &Place, site: &Path) -> Result<(), Diagnostic> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|it| !it.trim().is_empty());
    let editor = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
    let words = if Path::new(&editor).is_file() {
        vec![editor.clone()]
    } else {
        shlex::split(&editor).unwrap_or_default()
    };
    let failed = |cause: &dyn std::fmt::Display| {
        Diagnostic::warning("editor-failed", format!("cannot run the editor `{editor}`: {cause}"))
            .hint("set EDITOR to its command, or edit the chapter in another window and come back")
    };
    let (program, arguments) =
        words.split_first().ok_or_else(|| failed(&"a quotation mark is not closed"))?;
    let (path, line) = (site.join(&place.text.name), place.line());
    let mut command = Command::new(program);
    command.args(arguments);
    // There is no common way to name a line, so an editor that we do not know gets the file alone.
    match Path::new(program).file_stem().and_then(|it| it.to_str()).unwrap_or_default() {
        "vi" | "vim" | "nvim" | "nano" | "emacs" | "emacsclient" | "micro" | "kak" => {
            command.arg(format!("+{line}")).arg(path)
        }
        "code" | "codium" => command.arg("--goto").arg(format!("{}:{line}", path.display())),
        "hx" | "subl" | "zed" => command.arg(format!("{}:{line}", path.display())),
        _ => command.arg(path),
    };
    command.status().map(drop).map_err(|error| failed(&error))
}
