//! Recorded code. The tests that need Python, C++ or Java are run by `.ci/recorded`.

#[cfg(unix)]
mod commands;
mod python;

use crate::driver::Site;

const RETRY: &str = "from limits import FIRST\n\n\ndef delay(attempt):\n    wait = FIRST * 2**attempt\n    \
                     if wait > 30000:\n        raise ValueError('too long')\n    return wait\n";

/// A site whose calculator has the function `f`, with these `[inputs]` and what follows them.
fn figure(entry: &str, rest: &str) -> Site {
    Site::with_chapter(&format!("# A\n\n```calc id=c\n[code]\nf = {{ {entry} }}\n[inputs]\n{rest}\n```\n"))
}

fn showing(entry: &str, formula: &str) -> Site {
    figure(entry, &format!("x = {{ value = 3, min = 0, max = 7, step = 1 }}\n[outputs]\ny = \"{formula}\""))
}

/// The site that `stored/recording-1.txt` was made from.
fn retry() -> Site {
    let site = showing("file = 'retry.py', symbol = 'delay'", "f(x)");
    site.append("\n```excerpt retry.py symbol=delay trace=c.y\n```\n");
    site.write("retry.py", RETRY).write("limits.py", "FIRST = 500\nTOKEN = 'private'\n");
    site
}

impl Site {
    fn append(&self, markdown: &str) -> &Self {
        self.write("content/a.md", self.read("content/a.md") + markdown)
    }

    /// The text of all recordings.
    fn recorded(&self) -> String {
        self.files("kaisetsu-recorded").into_values().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
    }
}

#[test]
fn a_stored_recording_builds_anywhere_until_a_file_or_a_question_changes() {
    const STORED: &str = "kaisetsu-recorded/delay-2e5d83ae.txt";
    let (site, recording) = (retry(), include_str!("../../stored/recording-1.txt"));
    site.fails("check").says(&["code-stale", "not been recorded", "kaisetsu compile"]);
    site.write(STORED, recording.replace('\n', "\r\n")).write("retry.py", RETRY.replace('\n', "\r\n"));
    assert_eq!(site.output(), "4000");
    for command in ["check", "compile"] {
        assert!(site.command(command).env("PATH", "").output().unwrap().status.success());
    }
    assert!(site.published().contains("too long (retry.py:7)") && !site.published().contains("private"));

    for (file, old, new, cause) in [
        ("limits.py", "500", "600", "before `limits.py` changed"),
        ("content/a.md", "max = 7", "max = 8", "for `f(8)`"),
        ("content/a.md", "symbol=delay", "lines=4-6", "trace of these lines"),
        (STORED, "\t4000\r", "\t4001\r", "was edited"),
        (STORED, "recording 1", "recording 2", "later kaisetsu"),
    ] {
        site.replace(file, old, new).fails("check").says(&["code-stale", cause]);
        site.replace(file, new, old);
    }
}

#[test]
fn a_recording_beside_the_chapters_is_not_published() {
    let site = Site::empty();
    site.write("kaisetsu.toml", "content = '.'\n").write("a.md", "# A\n");
    site.write("kaisetsu-recorded/f.txt", "private").passes("build");
    assert!(!site.published().contains("private"));
}

#[test]
fn each_control_needs_few_enough_positions() {
    let wide = "{ value = 1, min = 1, max = 1000, step = 1 }";
    for (inputs, parts) in [
        ("x = 3".into(), ["`x`", "step"]),
        ("x = { value = 3, min = 0, max = 9 }".into(), ["`x`", "step"]),
        ("x = { text = 'a' }".into(), ["`x`", "choices"]),
        (format!("x = {wide}\nz = {wide}"), ["1,000,000", "50,000"]),
        ("x = { value = 1, min = 0, max = 1e300, step = 1e-9 }".into(), ["combinations", "larger `step`"]),
    ] {
        let site = figure(
            "command = 'exit 1', sources = ['kaisetsu.toml']",
            &format!("{inputs}\n[outputs]\ny = 'f(x)'"),
        );
        for command in ["check", "compile"] {
            site.fails(command).says(&parts).omits("code-stale");
        }
    }
}
