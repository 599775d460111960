//! Help, completions, colour, `--quiet` and exit codes.

use crate::driver::Site;

const COMMANDS: [&str; 7] = ["init", "serve", "build", "check", "pin", "calc", "completions"];

#[test]
fn every_command_is_listed_and_has_help_with_an_example() {
    let site = Site::empty();
    site.passes("--help").says(&COMMANDS).says(&["Exit codes"]);
    for command in COMMANDS {
        site.passes(&format!("{command} --help")).says(&["Examples:", &format!("\n  kaisetsu {command}")]);
    }
    assert_eq!(site.passes("--version").stdout, concat!("kaisetsu ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let (site, manual) = (Site::empty(), include_str!("../../docs/commands.md"));
    for command in COMMANDS {
        let section = manual.split("\n## ").find(|section| section.starts_with(&format!("`{command}`")));
        let section = section.unwrap_or_else(|| panic!("no section for {command}"));
        let help = site.passes(&format!("{command} --help")).stdout;
        let words = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            let is_common = ["--quiet", "--help", "--version"].contains(&flag);
            assert!(if is_common { manual } else { section }.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let said = Site::empty().passes(&format!("completions {shell}"));
        assert_eq!(said.stdout, said.all);
        said.says(&COMMANDS).says(&["allow-stale", "github-pages"]);
    }
}

#[test]
fn wrong_usage_exits_with_2_and_touches_nothing() {
    let site = Site::with_chapter("# A\n");
    let before = site.files("");
    for (arguments, advice) in [
        ("", "Usage:"),
        ("biuld", "'build'"),
        ("build --strcit", "'--strict'"),
        ("build a b", "'b'"),
        ("check --json --github", "cannot be used with"),
        ("serve --port 70000", "65535"),
        ("completions dos", "bash"),
    ] {
        assert_eq!(site.exits(2, arguments).says(&[advice]).stdout, "");
    }
    assert_eq!(site.files(""), before);
}

#[test]
fn colour_stays_out_of_pipes_unless_forced_and_no_color_wins() {
    let site = Site::with_chapter("# A\n\n[x](gone.md)\n");
    let is_coloured = |variables: &[&str]| {
        let mut command = site.command("build");
        let output = command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))).output();
        output.unwrap().stderr.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let site = Site::with_chapter("# A\n");
    for arguments in ["completions bash", "check --json", "build"] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = site.command(arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{arguments}: {status}");
    }
}

#[test]
fn quiet_leaves_only_problems_and_what_was_asked_for() {
    let site = Site::empty();
    for arguments in ["init --quiet", "--quiet build", "check -q", "pin -q"] {
        assert_eq!(site.passes(arguments).all, "");
    }
    assert_eq!(site.passes("check -q --json").all, "[]\n");
    site.write("content/next.md", "# A\n\n[x](gone.md)\n");
    site.passes("build -q").says(&["warning", "gone.md"]).omits("Built");
    site.fails("build -q --strict").says(&["--strict"]);
}
