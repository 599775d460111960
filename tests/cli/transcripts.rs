//! `kaisetsu test`.

use crate::driver::Site;

fn transcript(body: &str) -> Site {
    Site::with_chapter(&format!("# A\n\n```console test\n{body}```\n"))
}

#[test]
fn no_other_command_runs_a_transcript() {
    let site = transcript("$ touch ran\n");
    for command in ["build", "check", "pin"] {
        site.passes(command);
    }
    assert!(!site.has("ran"));
    site.passes("test").says(&["1 command in 1 transcript"]);
    assert!(site.has("ran"));
}

#[test]
fn the_commands_of_a_fence_share_a_shell_in_the_source_root() {
    let site = transcript(
        "$ cd sub; A=1\n$ ls; echo $A >&2; false\nf\n1\n\n$ echo $?\n1\n$ cat\n$ printf '\\033[1mno end'\nno end\n\
         $ echo a \\\n    b\na b\n$ cat <<END\n> c\n> END\nc\n$ for i in 1; do\n> :\n> done\n$ if\n...\n",
    );
    site.write("code/sub/f", "");
    site.write("kaisetsu.toml", "source_root = \"code\"\n")
        .write("content/b.md", "```console test\n$ echo x$A\nx\n```\n");
    site.passes("test");
}

#[test]
fn other_output_is_an_error_in_every_format() {
    let site = transcript("$ echo a\na\n$ echo new\nold\n");
    site.fails("test").says(&["output-changed", "a.md:6:1", "-old", "+new"]);
    site.fails("test --json").says(&["\"code\": \"output-changed\""]);
    site.fails("test --github").says(&["::error file=content/a.md,line=6"]);
}

#[test]
fn accepting_keeps_wildcards_margins_and_line_endings() {
    let chapter = |output: &str| {
        format!("\u{feff}> ```console test\n> $ sh run\n{output}> $ true\n> ```\n").replace('\n', "\r\n")
    };
    let site = Site::with_chapter(&chapter("> gone\n> pid ...\n> ...\n> 1 passed\n"));
    site.write("run", "echo pid $$; seq 3; echo 2 passed; echo; echo end\n");
    site.passes("test --accept").says(&["accepted the new output of 1"]);
    assert_eq!(site.read("content/a.md"), chapter("> pid ...\n> ...\n> 2 passed\n>\n> end\n"));
    site.passes("test");
}

#[test]
fn a_command_that_never_ends_is_stopped_with_all_that_it_started() {
    let site = transcript("$ echo a\na\n$ (sleep 2; touch late) & sleep 60\n");
    site.replace("content/a.md", " test", " test timeout=1");
    site.fails("test --accept").says(&["command-failed", "a.md:6:", "timeout="]);
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(!site.has("late"));
}

#[test]
fn what_cannot_be_tested_says_why() {
    for (body, said) in [
        ("$ yes\n", "more than the limit"),
        ("$ exit\n$ echo a\na\n", "did not run"),
        ("ls\n", "transcript-invalid"),
        ("", "has no command"),
    ] {
        transcript(body).fails("test").says(&[said]);
    }
}

#[test]
fn one_markdown_file_is_tested_in_its_own_folder() {
    let site = Site::empty();
    site.write(
        "docs/README.md",
        "```console test\n$ ls\nREADME.md\n$ kaisetsu --version\nkaisetsu ...\n```\n",
    );
    site.passes("test docs/README.md").says(&["2 commands"]);
}

#[test]
fn output_that_looks_like_more_of_the_command_stays_output() {
    let site = transcript(
        "$ echo \"> it's\"\n> it's\n$ echo '> a << b' # to log in\n> a << b\n$ N=2; echo $((1<<N))\n4\n$ printf '%s\\n' \\\\\n\\\n\
         $ cat <<END>f\nb\nEND\n$ for i in 1\n> do cat f\n> echo '> c'; done\nb\n> c\n",
    );
    site.passes("test").says(&["6 commands"]);
}

#[test]
fn accepted_backticks_get_a_longer_fence() {
    let chapter = |fence: &str, output: &str| format!("- {fence}console test\n  $ cat f\n{output}  {fence}");
    let site = Site::with_chapter(&chapter("```", ""));
    site.write("f", "```sh\n$ ls\n```\n~~~").passes("test --accept");
    assert_eq!(site.read("content/a.md"), chapter("````", "  ```sh\n  ... ls\n  ```\n  ~~~\n"));
    site.passes("test");
}

#[test]
fn a_difference_at_the_end_of_a_long_line_is_shown() {
    let start = "速".repeat(200);
    transcript(&format!("$ echo {start}new\n{start}old\n")).fails("test").says(&["速old", "速new"]);
}

#[test]
fn a_command_may_leave_a_child_running() {
    transcript("$ sleep 600 &\n$ echo a\na\n").passes("test");
}

#[test]
fn accepted_output_keeps_its_indentation_in_any_margin() {
    for (opening, margin) in
        [("   ", ""), (">", ">"), ("10. ", "    "), ("- a\n\n\t", "\t"), ("> - ", ">   ")]
    {
        let chapter =
            format!("{opening}```console test\n{margin}$ printf '  a\\n\\tb'\n{margin}old\n{margin}```");
        let site = Site::with_chapter(&chapter);
        site.passes("test --accept").says(&["accepted"]);
        site.passes("test");
    }
}

#[test]
fn a_long_transcript_starts_and_set_x_shows_none_of_our_own_commands() {
    let long = "$ echo a rather long line, to fill the script\na rather long line, to fill the script\n"
        .repeat(1000);
    let traced = "$ set -x\n$ false\n+ false\n$ echo $?\n+ echo 1\n1\n";
    let site = Site::with_chapter(&format!("```console test\n{long}```\n\n```console test\n{traced}```\n"));
    site.passes("test").says(&["1003 commands"]);
}
