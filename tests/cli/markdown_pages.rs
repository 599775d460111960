//! The Markdown of each page, and `llms.txt`.

use crate::driver::Site;

#[test]
fn a_page_s_markdown_has_its_code_notes_and_numbers_and_nothing_hidden() {
    let chapter = "---\nsummary: Hits.\n---\n# A *b*\n\n<!-- unsaid -->\n\n<div hidden>\n\nunsaid\n\n</div>\n\n\
        Press <kbd>X</kbd>, see [B](b.md#b).[^n]\n\n[^n]: Twice is `{calc} c.y`.\n\n\
        ```excerpt g.js symbol=hit\n- `hp`: One **point**.\n```\n\n\
        ```calc id=c\n[inputs]\nn = { value = 3, label = \"Hits\" }\n[outputs]\ny = { formula = \"2 * n\", label = \"Loss\" }\n```\n";
    let site = Site::with_chapter(chapter);
    site.write("g.js", "let unsaid;\nfunction hit() {\n  hp -= '```';\n}\n")
        .write("content/b.md", "# B\n")
        .built();
    let markdown = site.page("a.md");
    markdown
        .has("# A *b*\n\nHits.\n")
        .has("Press X, see [B](b.md#b).[^1]")
        .has("[^1]: Twice is 6.")
        .lacks("unsaid");
    markdown.has("`g.js` · L2–4\n\n````js\nfunction hit() {\n  hp -= '```';\n}\n````").has("One **point**.");
    markdown.has("Hits: 3").has("Loss: 6");
    site.page("llms.txt").has("# Case\n").has("- [A b](a.md): Hits.\n- [B](b.md)\n");
}

#[test]
fn a_book_s_hidden_lines_stay_out_and_a_setting_turns_it_all_off() {
    let book = Site::empty();
    book.write("book.toml", "")
        .write("src/SUMMARY.md", "- [A](a.md)\n")
        .write("g.rs", "unsaid();\nshown();\n");
    book.write("src/a.md", "```rust\n# unsaid();\ntyped();\n{{#rustdoc_include ../g.rs:2}}\n```\n")
        .passes("build");
    book.page("a.md").has("```rust\ntyped();\nshown();\n```").lacks("unsaid");
    book.write("kaisetsu.toml", "markdown_pages = false\n").passes("build");
    assert!(!book.has("public/a.md") && !book.has("public/llms.txt"));
}

#[test]
fn the_author_s_own_list_wins_and_ours_has_full_addresses() {
    let site = Site::with_chapter("# A\n");
    site.write("kaisetsu.toml", "base_url = \"https://example.org/本 b\"\n").built();
    site.page("llms.txt").has("(https://example.org/%E6%9C%AC%20b/a.md)");
    site.page("sitemap.xml").has("<loc>https://example.org/%E6%9C%AC%20b/a.html</loc>");
    site.write("static/llms.txt", "Mine").built();
    assert_eq!(site.read("public/llms.txt"), "Mine");
}

#[test]
fn a_lone_note_is_a_plain_item() {
    let site = Site::with_chapter("# A\n\n```excerpt g.js\n- `go`: Starts.\n```\n");
    site.write("g.js", "go();\n").passes("build");
    assert!(site.read("public/a.md").contains("\n- `go();`: Starts.\n"));
}
