//! Guarding documents that another tool publishes: which files count, and what is never passed over in silence.

mod colleague;
mod fences;
mod includes;

use crate::driver::Site;

const CODE: &str = "import os\n\ndef delay(n):\n    return 2**n\n\ndef main():\n    run(os.environ)\n";

/// A site without chapters that guards one document, which quotes `app.py`.
fn guarding(name: &str, text: &str) -> Site {
    let site = Site::empty();
    site.write("kaisetsu.toml", format!("guard = [{name:?}]\nrepository = \"https://github.com/o/r\"\n"));
    site.write(name, text).write("app.py", CODE);
    site
}

fn add_line_on_top(site: &Site, name: &str) {
    site.write(name, format!("import sys\n{}", site.read(name)));
}

#[test]
fn a_site_without_chapters_publishes_nothing_and_leaves_other_programs_folders_alone() {
    let site = guarding("content/post.md", "{{< note >}} See [it](../app.py#L4).\n");
    site.write("templates/page.html", "{% broken").write("public/index.html", "theirs");
    site.fails("check --strict").says(&["excerpt-unpinned"]);
    site.passes("build --strict").says(&["1 quote in 1 guarded document"]);
    assert_eq!(site.files("public").len(), 1);
    site.passes("check --strict --locked");
    site.replace("app.py", "2**n", "3**n").fails("build").says(&["excerpt-changed"]);
}

#[test]
fn chapters_and_guarded_documents_share_a_lock_and_only_chapters_are_published() {
    let site = guarding("README.md", "See [it](app.py#L4).\n");
    site.write("kaisetsu.toml", "guard = [\"**/*.md\", \"!old/**\"]\n")
        .write("old/a.md", "[x](gone.py#L1)\n");
    site.write("node_modules/x/a.md", "[x](gone.py#L1)\n");
    site.write("content/a.md", "# A\n\n```excerpt app.py lines=4\n```\n").passes("pin").says(&["2 new"]);
    site.passes("build --strict --locked").says(&["1 page", "1 guarded document"]);
    add_line_on_top(&site, "app.py");
    site.fails("build").says(&["error[excerpt-moved]", "README.md:1:"]);
    site.passes("build --allow-stale");
}

#[test]
fn a_pattern_that_guards_nothing_is_named() {
    let site = guarding("README.md", "See [it](app.py#L4).\n");
    for (pattern, says) in [("doc/**/*.md", "matches no file"), ("*.py", "matches no document")] {
        site.write("kaisetsu.toml", format!("guard = [{pattern:?}]\n")).fails("check").says(&[pattern, says]);
        site.write("kaisetsu.toml", format!("guard = [\"README.md\", {pattern:?}]\n")).passes("pin");
        site.fails("check --strict").says(&["kaisetsu.toml:1:", pattern]);
        site.fails("check --locked").says(&["guard-unmatched"]);
    }
    guarding("README.md", "Only words.\n").passes("check").says(&["guard-empty"]);
}

#[test]
fn an_include_that_cannot_be_read_is_named_until_it_is_marked_as_unguarded() {
    for (name, include) in [
        ("a.md", "```py\n--8<-- \"https://example.org/a.py\"\n```\n"),
        ("a.md", "```py\n--8<-- app.py\n```\n"),
        ("a.md", "```py file=./app.py#delay\n```\n"),
        ("a.md", "```py\n{{#include app.py}}\n```\n"),
        ("a.md", "<<< @/app.py\n"),
        ("a.md", "{* ../src/app.py ln[1:2] *}\n"),
        ("a.md", "[x](app.py#L4-L2)\n"),
        ("a.rst", ".. literalinclude:: /app.py\n"),
        ("a.rst", ".. include:: app.py\n   :code: python\n   :start-line: 2\n"),
    ] {
        let site = guarding(name, include);
        site.passes("check").says(&["include-unread", &format!("{name}:")]);
        site.fails("check --locked");
        let comment = if name == "a.rst" { ".. unguarded" } else { "<!-- unguarded -->" };
        site.write(name, format!("{comment}\n\n{include}")).passes("check --strict --locked");
    }
}

#[test]
fn another_tools_include_in_a_chapter_is_named_unless_it_is_a_sample() {
    for include in [
        "```py\n--8<-- \"app.py:3:4\"\n```\n",
        "!!! note\n\n    ```py\n    --8<-- \"app.py\"\n    ```\n",
        "```py file=../app.py#L3\n```\n",
        "```{literalinclude} ../app.py\n```\n",
        "<!-- excerpt app.py -->\n```py\n```\n",
        "```py\n{{#include ../app.py}}\n```\n",
    ] {
        Site::with_chapter(include).fails("check --strict").says(&["include-unread", "content/a.md:"]);
        Site::with_chapter(&format!("````markdown\n{include}````\n")).passes("check --strict");
    }
}

#[cfg(unix)]
#[test]
fn a_document_with_two_names_is_read_once_from_its_real_folder() {
    let site = guarding("README.md", "See [it](app.py#L4).\n");
    site.write("kaisetsu.toml", "guard = [\"Docs/*.md\", \"README.md\"]\n").write("Docs/a.md", "");
    std::os::unix::fs::symlink("../README.md", site.path("Docs/index.md")).unwrap();
    site.passes("pin").says(&["1 new"]);
}

#[test]
fn a_new_comment_that_shifts_a_highlighted_line_stops() {
    for (name, text) in [
        ("a.md", "```py hl_lines=\"2\"\n--8<-- \"app.py:3:4\"\n```\n"),
        ("a.md", "```py {2} file=./app.py#L3-L4\n```\n"),
        ("a.md", "<!-- excerpt app.py symbol=delay -->\n```py hl_lines=\"2\"\n```\n"),
        ("a.rst", ".. literalinclude:: app.py\n   :pyobject: delay\n   :emphasize-lines: 2\n"),
    ] {
        let site = guarding(name, text);
        site.write("kaisetsu.toml", format!("guard = [{name:?}]\nreview = 'code'\n")).passes("pin");
        site.replace("app.py", "2**n", "2**n  # Seconds.").passes("pin");
        site.replace("app.py", "    return", "    # It doubles.\n    return");
        site.fails("pin").says(&["excerpt-changed", "highlights lines by their numbers"]);
    }
}
