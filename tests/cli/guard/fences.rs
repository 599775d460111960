//! Marked fences, into which `pin` writes the code.

use super::{add_line_on_top, guarding};

const README: &str = "The wait doubles.\n\n<!-- excerpt app.py symbol=delay -->\n```python\n```\n\nThe end";
const FILLED: &str = "```python\ndef delay(n):\n    return 2**n\n```";

#[test]
fn a_fence_is_filled_and_gets_changed_code_only_once_that_is_accepted() {
    let site = guarding("README.md", README);
    site.fails("check").says(&["fence-outdated", "README.md:3:"]);
    site.fails("build");
    site.passes("pin").says(&["1 new, 1 filled in"]);
    assert_eq!(site.read("README.md"), README.replace("```python\n```", FILLED));
    site.passes("check --strict --locked");
    site.replace("app.py", "2**n", "3**n").fails("pin").says(&["excerpt-changed"]).omits("fence-");
    assert!(site.read("README.md").contains(FILLED));
    site.passes("pin --accept");
    assert!(site.read("README.md").contains("3**n"));
    site.passes("pin").says(&["no change"]);
}

#[test]
fn a_fence_keeps_the_margin_of_its_list_quote_admonition_or_tab() {
    for (name, head, margin, marker) in [
        ("a.md", "1. Step\n\n", "   ", "<!-- excerpt app.py lines=2-4 -->"),
        ("a.md", "> Note\n>\n", "> ", "<!--excerpt app.py lines=2-4-->"),
        ("a.md", "=== \"Tab\"\n\n    !!! note\n\n", "        ", "<!-- excerpt app.py lines=2-4 -->"),
        ("a.md", "- Step\n\n", "\t", "<!-- excerpt app.py lines=2-4 -->"),
        ("a.md", "````{note}\n", "", "<!-- excerpt app.py lines=2-4 -->"),
        ("a.mdx", "<Tabs>\n  <TabItem value=\"a\">\n\n", "      ", "{/* excerpt app.py lines=2-4 */}"),
    ] {
        let document =
            |marker: &str, code: &str| format!("{head}{margin}{marker}\n{margin}~~~py\n{code}{margin}~~~\n");
        let site = guarding(name, &document(marker, ""));
        site.write("app.py", "x\na = 1\n\nb = 2\n").passes("pin");
        let code = format!("{margin}a = 1\n{}\n{margin}b = 2\n", margin.trim_end());
        assert_eq!(site.read(name), document(marker, &code));
        add_line_on_top(&site, "app.py");
        site.fails("check").says(&["excerpt-moved"]);
        site.passes("pin");
        assert_eq!(site.read(name), document(&marker.replace("2-4", "3-5"), &code));
    }
}

#[test]
fn every_other_byte_stays_and_new_lines_end_as_their_neighbours_do() {
    let saved = |code: &str, line: usize| {
        format!(
            "\u{feff}速度 \n\r\n<!-- excerpt app.py symbol=delay -->\r\n```py \r\n{code}```\r\n[x](app.py#L{line})\t\nend"
        )
    };
    let site = guarding("README.md", &saved("", 4));
    site.passes("pin");
    add_line_on_top(&site, "app.py");
    site.passes("pin");
    assert_eq!(site.read("README.md"), saved("def delay(n):\r\n    return 2**n\r\n", 5));
}

#[test]
fn an_edit_inside_a_fence_is_overwritten_only_when_asked() {
    let site = guarding("README.md", README);
    site.passes("pin");
    let edited = site.replace("README.md", "2**n", "2**n  # Mine.").read("README.md");
    for command in ["check", "pin", "pin --accept=app.py"] {
        site.fails(command).says(&["fence-edited", "-     return 2**n  # Mine."]);
    }
    site.replace("app.py", "2**n", "3**n").fails("pin --accept").says(&["fence-edited"]);
    assert_eq!(site.read("README.md"), edited);
    site.passes("pin --accept=README.md:3").says(&["overwrote", "# Mine."]);
    site.replace("README.md", "3**n", "4**n").passes("pin --accept");
    site.passes("check --strict --locked");
}

#[test]
fn a_fence_that_was_written_before_its_marker_is_kept_unless_it_is_the_code() {
    let site = guarding("README.md", &README.replace("```python\n```", FILLED));
    site.passes("pin").says(&["1 new"]).omits("filled");
    let site = guarding("README.md", &README.replace("```python\n", "```python\nold()\n"));
    site.fails("pin").says(&["holds other code", "- old()"]);
    site.passes("pin --accept=README.md");
    assert!(site.read("README.md").contains(FILLED));
}

#[test]
fn quoted_text_cannot_close_the_fence_or_become_a_quote() {
    let site = guarding("README.md", "<!-- excerpt app.py -->\n```python\n```\nAfter.\n");
    let code = "'''\n```\n--8<-- \"gone.py\"\n[x](gone.py#L1)\n```\n'''\n";
    site.write("app.py", code).passes("pin");
    assert_eq!(site.read("README.md"), format!("<!-- excerpt app.py -->\n````python\n{code}````\nAfter.\n"));
    site.passes("check --strict --locked");
}

#[test]
fn a_gap_between_parts_is_shown() {
    let site = guarding("README.md", "<!-- excerpt app.py lines=1,3,7 -->\n```\n```\n");
    site.passes("pin");
    assert!(site.read("README.md").contains("import os\n\ndef delay(n):\n    ...\n    run("));
    site.replace("app.py", "os.environ", "os.name").passes("pin --accept");
}

#[test]
fn samples_and_teasers_are_no_markers_and_a_marker_needs_its_fence() {
    let marked = "<!-- excerpt gone.py -->\n```\n```\n";
    let indented = marked.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let text = format!(
        "<!-- excerpt -->\n\n````md\n{marked}````\n\nSo:\n\n{indented}\n`<!-- excerpt gone.py -->`\n"
    );
    guarding("README.md", &text).passes("check --strict --locked");
    for (text, says) in [("Words.\n", "no fence follows"), ("```\n", "never closed")] {
        guarding("README.md", &format!("<!-- excerpt app.py -->\n{text}"))
            .fails("pin")
            .says(&[says, "README.md:1:"]);
    }
}
