use crate::driver::Site;

#[test]
fn the_extensions_are_on() {
    let markdown = "# A\n\n| x |\n|---|\n| ~~y~~[^n] |\n\n- [x] done\n\n> [!WARNING]\n> Hot.\n\n## B {#own .wide}\n\n[^n]: Under.\n";
    let page = Site::with_chapter(markdown).built();
    page.has("<table")
        .has("<del>y</del>")
        .has("checked")
        .has("id=\"own\"")
        .has("id=\"footnote-n\"")
        .shows("Warning Hot.")
        .shows("Under.");
}

#[test]
fn front_matter_gives_the_title_and_summary() {
    let site = Site::with_chapter("---\ntitle: 2026\nsummary: \"One: line\"\n---\n\nText.\n");
    site.built().has("<title>2026").shows("One: line").lacks("summary:");
}

#[test]
fn a_mistake_in_front_matter_has_its_place() {
    let site = Site::with_chapter("---\ntitle: A\nsumary: B\n---\n");
    site.passes("check").says(&["a.md:3:1", "did you mean `summary`"]);
    site.write("content/a.md", "---\ntitle: A\nsummary: [b]\n---\n")
        .fails("check")
        .says(&["a.md:3:", "front matter"]);
}

#[test]
fn a_draft_is_withheld_however_its_front_matter_is_written() {
    let site = Site::with_chapter("# A\n");
    for front in ["\"draft\": true\n---", "last edited: May\ndraft: true\n---", "draft: true\n..."] {
        site.write("content/b.md", format!("---\n{front}\nSecret\n"))
            .passes("build")
            .says(&["chapter-draft"]);
        assert!(!site.path("public/b.html").exists(), "{front}");
    }
    for unclosed in ["---\ndraft: true\n\nSecret\n", "+++\ndraft = true\n\nSecret\n"] {
        site.write("content/b.md", unclosed).fails("build").says(&["never ends", "b.md:1:1"]);
    }
}

#[test]
fn a_sign_stays_in_front_of_its_number_among_hebrew_words() {
    let page = Site::with_chapter("# A\n\n-4 מטר (+1.5%), ב-5 **ב**-6 `-7`\n").built();
    page.has("\u{2066}-4\u{2069} מטר (\u{2066}+1.5%\u{2069}), ב-5 <strong>ב</strong>-6 <code>-7</code>");
}

#[test]
fn rules_around_prose_are_not_front_matter() {
    Site::with_chapter("---\nJust some words: here\n\n---\n").built().shows("Just some words: here");
}

#[test]
fn japanese_is_bolded_wrapped_and_named_as_written() {
    let site = Site::with_chapter(
        "# A\n\n## 判定\n\n## 判定\n\n敵は**「無敵」**と**「時間」**を\n持つ。[x](#判定-1) [y](#%E5%88%A4%E5%AE%9A)\n",
    );
    site.built().has("<strong>「無敵」</strong>と<strong>「時間」</strong>を持つ").has("id=\"判定-1\"");
}

#[test]
fn an_id_chosen_further_down_keeps_its_name() {
    let ids = Site::with_chapter("# A\n\n## Loop\n\n## Other {#loop}\n")
        .built()
        .elements(|element| element.name == "h2");
    let id_of =
        |text: &str| &ids.iter().find(|heading| heading.text.starts_with(text)).unwrap().attributes["id"];
    assert_eq!((&**id_of("Loop"), &**id_of("Other")), ("loop-1", "loop"));
}

#[test]
fn a_heading_of_punctuation_alone_still_has_an_id() {
    Site::with_chapter("# A\n\n## ::\n\n## ?\n").built().has("id=\"section\"").has("id=\"section-1\"");
}

#[test]
fn a_comment_may_stand_before_the_title() {
    let page = Site::with_chapter("<!-- old -->\n<a id=\"old\"></a>\n\n# New\n").built();
    assert_eq!(page.has("id=\"old\"").elements(|element| element.name == "h1").len(), 1);
}

#[test]
fn a_fence_takes_a_title_and_marks_and_ignores_the_words_of_other_tools() {
    let site = Site::with_chapter(
        "# A\n\n```rust,ignore title=\"<b> & c\" {2} showLineNumbers\nfn a() {}\nfn b() {}\n```\n",
    );
    site.built().has("&lt;b&gt; &amp; c").has("class=\"k\"");
    site.replace("content/a.md", "{2}", "{3}").fails("check --strict").says(&["a.md:3:", "no line 3"]);
}

#[test]
fn an_unknown_language_is_a_warning() {
    let site = Site::with_chapter("# A\n\n```exerpt g.js\n```\n");
    site.passes("build").says(&["a.md:3:4", "did you mean `excerpt`"]);
    site.fails("build --strict");
}

#[test]
fn samples_of_syntax_stay_text() {
    let site = Site::with_chapter(
        "# A `<b>`\n\n`{% if x %}` `\\{calc} 1`\n\n````md\n```excerpt gone.js\n```\n{{#include x}}\n````\n",
    );
    site.built().shows("{% if x %} {calc} 1").shows("```excerpt gone.js ``` {{#include x}}").lacks("<b>");
}

#[test]
fn maths_is_rendered_only_when_asked_for() {
    let site = Site::with_chapter("# A\n\nFor $5, $x^2$.\n");
    site.built().shows("$x^2$");
    site.write("kaisetsu.toml", "math = true\n").built().has("<msup>").shows("For $5,");
    site.write("content/a.md", "# A\n\n$$x$$\n").built().has("tabindex=\"0\"><math display=\"block\"");
    site.write("content/a.md", "# A\n\n$a + \\nope$\n").fails("check").says(&["a.md:3:6", "nope"]);
}

#[test]
fn a_footnote_that_would_be_lost_is_a_warning() {
    Site::with_chapter("# A\n\n[^lost]: Words.\n").fails("check --strict").says(&["a.md:3:1", "[^lost]"]);
}

#[test]
fn a_space_that_only_looks_plain_is_named_where_it_breaks_syntax() {
    for (space, name) in [("\u{a0}", "no-break space"), ("\u{3000}", "full-width space")] {
        for (file, text) in [
            ("kaisetsu.toml", "title =_\"A\"\n"),
            ("content/a.md", "---\ntitle:_A\n---\n"),
            ("content/a.md", "```calc\n[outputs]\nx_= \"1\"\n```\n"),
            ("content/a.md", "```excerpt g.js\n-_`a`: Note.\n```\n"),
        ] {
            let site = Site::with_chapter("# A\n");
            site.write("g.js", "a\n").write(file, text.replace('_', space)).fails("check").says(&[name]);
        }
    }
}

#[test]
fn a_live_example_shows_its_text_and_then_its_result() {
    let example = "**Two** is `{calc} 1 + 1`.\n\n```excerpt a.js lines=2\n```\n";
    let site = Site::with_chapter(&format!("# A\n\n````markdown live\n{example}````\n"));
    site.write("a.js", "first();\nsecond();\n").passes("pin");
    site.built().shows("**Two** is `{calc} 1 + 1`.").shows("Two is 2.").shows("second();");

    site.write("a.js", "added();\nfirst();\nsecond();\n").passes("pin");
    assert!(site.read("content/a.md").contains("```excerpt a.js lines=3\n"));
    site.replace("content/a.md", "a.js", "gone.js").remove("kaisetsu.lock");
    site.fails("check").says(&["a.md:6:12"]);
}

#[test]
fn the_pin_of_a_live_example_knows_the_paragraph_above_it() {
    let site = Site::with_chapter("# A\n\nLike so:\n\n````markdown live\n```excerpt a.js\n```\n````\n");
    site.write("a.js", "first();\n").passes("pin");
    assert!(site.read("kaisetsu.lock").contains("prose = \"Like so:\""));
}

#[test]
fn only_the_outermost_example_that_says_live_is_run() {
    let nested = "````markdown live\n```markdown live\n**x**\n```\n````\n";
    Site::with_chapter(&format!("# A\n\n{nested}\n```markdown\n**y**\n```\n\n```js live\n**z**\n```\n"))
        .built()
        .lacks("<strong>");
}

#[test]
fn a_cell_that_a_table_would_drop_is_reported() {
    let table = |row: &str| format!("| Size | Name |\n|---|---|\n{row}\n");
    for row in ["| $|v| = 1$ | unit |", "| `a|b` | either |", "a | b | c"] {
        Site::with_chapter(&table(row)).fails("build --strict").says(&["table-cell-lost", "a.md:3:"]);
    }
    for row in [r"| `a\|b` | c |  ", "| a |", "| a | b | |", "a | b"] {
        Site::with_chapter(&table(row)).built();
    }
}

#[test]
fn front_matter_may_be_toml_and_have_a_description() {
    let site = Site::with_chapter("+++\ntitle = \"Orbits\"\ndescription = \"Round\"\n+++\n\nBody.\n");
    site.built()
        .has("<h1>Orbits</h1>")
        .has("name=\"description\" content=\"Round\"")
        .lacks("+++")
        .lacks(">Round");
    site.write("content/a.md", "+++\n\ntitle = Orbits\n+++\n")
        .fails("build")
        .says(&["front-matter-invalid", "a.md:3:"]);
}

#[test]
fn each_image_of_a_srcset_is_made_relative_and_checked() {
    let site = Site::with_chapter("");
    site.write("content/x/b.md", "<img alt=\"\" srcset=\"/a,b.png, /c.png 2x\">\n")
        .write("content/a,b.png", "");
    site.fails("build --strict").says(&["link-broken", "c.png"]);
    site.write("content/c.png", "").built();
    site.page("x/b.html").has("srcset=\"../a,b.png, ../c.png 2x\"");
}

#[test]
fn a_git_lfs_pointer_is_neither_published_nor_quoted() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:07\nsize 48211\n";
    for (name, markdown) in [
        ("content/map.png", "![Map](map.png)"),
        ("g.js", "```excerpt g.js\n```"),
        ("static/wasm/calc.wasm", "# A"),
    ] {
        Site::with_chapter(markdown).write(name, pointer).fails("build").says(&[
            "lfs-pointer",
            name,
            "git lfs pull",
        ]);
    }
}
