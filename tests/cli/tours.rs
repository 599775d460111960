//! Diagrams, tabs, file trees, mentions and blocks.

use crate::driver::Site;

fn tour(markdown: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n{markdown}"));
    site.write("src/g.js", "function frame() {}\nclass Clock {\n  tick() {}\n}\n");
    site
}

const QUOTE: &str = "\n```excerpt src/g.js\n```\n";

#[test]
fn a_diagram_is_drawn_with_checked_links_a_caption_and_a_text() {
    let diagram = "```mermaid\n---\ntitle: Loop\n---\nstateDiagram-v2\n  [*] --> 実行: go\n  click 実行 \"symbol:src/g.js#frame\"\n```\n";
    let site = tour(&format!("{diagram}{QUOTE}"));
    let page = site.built();
    page.has("<figure class=\"diagram\"><figcaption>Loop</figcaption>").has("<a href=\"#excerpt.1\"><rect");
    page.shows("● → 実行: go").lacks("stateDiagram").lacks(" style=");
    site.write("src/g.js", "function step() {}\n")
        .fails("check --strict")
        .says(&["a.md:9:", "no symbol `frame`"]);
}

#[test]
fn a_diagram_that_cannot_be_drawn_is_shown_as_its_source() {
    let site = tour("```mermaid\ngraph TD\n  A --> B\n  B => <C>\n```\n");
    site.passes("build --strict").says(&["diagram-undrawn", "a.md:6:3", "A[Start] -->|label| B"]);
    site.page("a.html").shows("B => <C>").lacks("<svg role").has("<template data-undrawn=\"Line 6: ");
}

#[test]
fn neighbouring_fences_of_any_kind_are_one_group_of_tabs() {
    let site = tour(
        "```excerpt src/g.js tab=\"<JS>\"\n```\n\n```calc frame-skip tab=Try\n```\n```mermaid tab=Map\ngraph TD\nA\n```\n\n\
         ```py tab=Map\n```\n\nText\n\n```py tab=Map\n```\n",
    );
    let page = site.built();
    assert_eq!(page.attributes("data-tab"), ["<JS>", "Try", "Map", "Map", "Map"]);
    assert_eq!(page.attributes("data-tabs").len(), 3);
}

#[test]
fn a_tree_nests_its_paths_and_links_to_what_is_published() {
    let tree = "```excerpt-tree\n- `src/`: The **code**.\n  - `g.js`\n  - `src/art/logo.png` — Binary.\n- `content/a.md`\n```\n";
    let site = tour(&format!("{tree}{QUOTE}"));
    site.write("src/art/logo.png", [0xff, 0]).write("kaisetsu.toml", "source_pages = true\n");
    let page = site.built();
    page.shows("src/ The code. g.js art/logo.png Binary. content/a.md");
    page.has("<a href=\"source/src/g.js.html\"><code>g.js</code></a>");
    assert!(!site.has("public/source/content/a.md.html"));
}

#[test]
fn a_tree_refuses_what_is_missing_outside_or_no_list() {
    for (body, said) in [
        ("- `src/gg.js`", "did you mean `src/g.js`"),
        ("- `../site`", "source-outside-root"),
        ("- src/g.js", "tree-invalid"),
        ("src/", "tree-invalid"),
    ] {
        tour(&format!("```excerpt-tree\n{body}\n```\n")).fails("check").says(&["a.md:4:", said]);
    }
}

#[test]
fn a_mention_leads_to_its_definition_in_this_chapter_or_another() {
    let site = tour(&format!(
        "## Of [`tick()`]\n\n[`Clock::tick`], [`src/g.js#frame`], \\[`no`], [`0, 1`].\n{QUOTE}"
    ));
    site.write("content/b.md", "# B\n\n[`frame`] and [`unknown`]\n");
    let page = site.built();
    page.shows("Clock::tick, frame, [no], [0, 1].").has("id=\"of-tick\"");
    assert_eq!(page.html.matches("<a href=\"#excerpt.1\"><code>").count(), 3);
    site.page("b.html").has("<a href=\"a.html#excerpt.1\"><code>frame</code></a> and [<code>unknown</code>]");
}

#[test]
fn a_mention_of_nothing_is_a_warning_and_one_of_several_things_a_notice() {
    tour(&format!("[`frames`]\n{QUOTE}")).fails("check --strict").says(&["a.md:3:1", "did you mean `frame`"]);
    tour(&format!("[`Clock.hack`]\n{QUOTE}")).fails("check --strict").omits("did you mean");
    let site = tour(&format!("[`frame`]\n{QUOTE}\n```excerpt h.py\n```\n"));
    site.write("h.py", "def frame(): pass\n")
        .passes("check --strict")
        .says(&["h.py#frame", "src/g.js#frame"]);
}

#[test]
fn a_mention_of_something_outside_the_quoted_code_is_a_notice() {
    let mentioning = |name: &str| {
        let site = tour(&format!("[`{name}`]\n{QUOTE}\n```excerpt h.rs\n```\n\n```excerpt c.ex\n```\n"));
        site.write("h.rs", "use serde::Serialize;\nstruct Map;\nfn new() { tokio::spawn(gone()); }\n");
        site.write("c.ex", "def go(x), do: x\n");
        site
    };
    for name in ["Vec::new", "Math.floor()", "Option<T>", "Serialize", "tokio::spawn", "h.rs", "go"] {
        mentioning(name).passes("check --strict").says(&["notice[symbol-missing]"]);
    }
    for name in ["gone", "Clock.tock", "Timer.tick", "Map::get", "h.rs#gone"] {
        mentioning(name).fails("check --strict").says(&["warning[symbol-missing]"]);
    }
}

#[test]
fn a_tab_without_a_label_is_a_notice() {
    tour("```js tab=\"\"\n```\n").passes("check --strict").says(&["no label"]);
}

#[test]
fn a_link_to_code_that_no_page_shows_says_so() {
    tour("[it](symbol:src/g.js#frame)\n").passes("check --strict").says(&[
        "link-nowhere",
        "a.md:3:1",
        "line 1 of",
    ]);
}

#[test]
fn a_block_follows_its_code_as_that_grows() {
    let site = tour("```excerpt c.ex block=\"def go\"\n```\n");
    site.write("c.ex", "defmodule C do\n  def go(x) do\n    x\n  end\nend\n");
    assert_eq!(site.built().attributes("data-lines"), ["2-4"]);
    site.replace("c.ex", "    x\n", "    if x do\n    end\n");
    assert_eq!(site.built().attributes("data-lines"), ["2-5"]);
    site.replace("content/a.md", "go\"", "go\" to=end").fails("check").says(&["finds the last one itself"]);
}

#[test]
fn a_fence_line_of_another_generator_keeps_its_language_or_warns() {
    for line in [
        "js:app.js",
        "js=",
        "js=10",
        "{.js}",
        "{ .js title=\"a\" }",
        "js[1]",
        "{code-block} js",
        "language-js",
        "{js, echo=FALSE}",
    ] {
        tour(&format!("```{line}\nreturn\n```\n"))
            .built()
            .has("class=\"language-js\"><span class=\"k\">return");
    }
    for line in ["title=\"a.js\"", "{1}"] {
        tour(&format!("```{line}\nreturn\n```\n")).built().has("<code>");
    }
    tour("```{.quuxzz}\n```\n").passes("check --strict").says(&["language-unknown"]).omits("did you");
    for (line, far) in [("tree", "Strace"), ("block", "lock`?")] {
        tour(&format!("```{line}\n```\n")).fails("check --strict").says(&["language-unknown"]).omits(far);
    }
}

#[test]
fn escape_codes_become_colours_and_never_reach_the_page() {
    let site = tour("```excerpt run.log\n```\n\n```js\n'\x1b[0m'\n```\n");
    site.write("run.log", "\x1b[31mfailed\x1b[0m\n");
    site.built().has("<span class=\"d\">failed</span>").has("␛[0m").lacks("\x1b");
}

#[test]
fn brackets_around_a_key_or_an_index_pass_a_strict_build() {
    let prose = "Press [`Ctrl`]+[`C`], [`F5`] or [`Ctrl-D`], say [`y/n`], and read row[`index`].";
    let site = tour(&format!("{prose}\n{QUOTE}"));
    site.passes("build --strict");
    site.page("a.html").shows("Press [Ctrl]+[C], [F5] or [Ctrl-D], say [y/n], and read row[index].");
    tour(&format!("[`enter`]\n{QUOTE}")).fails("check --strict").says(&["warning[symbol-missing]"]);
}

#[test]
fn trees_and_mentions_look_at_the_revision_of_their_chapter() {
    let site = tour(QUOTE);
    site.write("gone.js", "function old() {}\n").commit("First").git("tag v1");
    site.remove("gone.js").write("new.js", "").write("src/g.js", "function step() {}\n");
    let chapter = |name: &str, file: &str| {
        format!(
            "---\nat: v1\n---\n[`{name}`]\n\n```excerpt-tree\n- `{file}`\n- `src/g.js`\n```\n\n```excerpt gone.js\n```\n"
        )
    };
    site.write("content/b.md", chapter("old", "gone.js")).passes("build --strict");
    site.page("b.html").has("<a href=\"#excerpt.1\"><code>old</code>").lacks("a.html#excerpt");
    site.write("content/b.md", chapter("step", "gone.js")).fails("check --strict").says(&["defines `step`"]);
    site.write("content/b.md", chapter("frame", "new.js"))
        .fails("check")
        .says(&["new.js"])
        .omits("symbol-missing");
}

#[test]
fn dollars_that_plain_markdown_takes_for_no_formula_cannot_fail_a_build() {
    let site = tour("The shell's $$\n- is 100% {unique\n\nSo is $$\n===\nand {this $$ one.\n");
    site.write("kaisetsu.toml", "math = true\n").passes("build --strict").says(&["notice[math-invalid]"]);
    site.page("a.html").shows("and {this $$ one.");
    site.write("content/a.md", "> - $$\n>   \\nosuch\n>   $$\n")
        .fails("build")
        .says(&["error[math-invalid]"]);
}
