//! A chapter's page: its opening, its Markdown, and the ways to other pages.

use crate::driver::{Page, Site};

fn book() -> Site {
    let site = Site::new();
    let summary =
        "[Preface](p.md)\n\n# Basics\n\n- [One](a.md)\n  - [Deep](x/b.md)\n- [Draft]()\n- [Three](c.md)\n";
    site.write("content/SUMMARY.md", summary).write("content/p.md", "# Preface\n");
    site.write(
        "content/a.md",
        "---\ntitle: A <b>\nsummary: In one line.\n---\n\n## First\n\n### Inner\n\n#### Fine\n",
    );
    site.write("content/x/b.md", "# Deep\n").write("content/c.md", "# Three\n");
    site
}

fn href(page: &Page, attribute: &str, value: &str) -> Vec<String> {
    let links =
        page.elements(|it| it.name == "a" && it.attributes.get(attribute).is_some_and(|it| it == value));
    links.iter().map(|link| link.attributes["href"].clone()).collect()
}

#[test]
fn a_chapter_opens_with_its_number_the_total_its_title_and_summary() {
    let site = book();
    site.built().shows("Chapter 1 of 3 A <b> In one line.").has("<title>A &lt;b&gt; · Case</title>");
    site.page("x/b.html").shows("Chapter 1 of 3 · 1.1 Deep");
    assert_eq!(site.page("p.html").text(), "Preface");
}

#[test]
fn previous_and_next_follow_the_contents_and_pass_over_drafts() {
    let site = book();
    assert_eq!(href(&site.built(), "rel", "next"), ["x/b.html"]);
    let deep = site.page("x/b.html");
    assert_eq!([href(&deep, "rel", "prev"), href(&deep, "rel", "next")], [["../a.html"], ["../c.html"]]);
    assert!(href(&site.page("p.html"), "rel", "prev").is_empty());
    assert!(href(&site.page("c.html"), "rel", "next").is_empty());
}

#[test]
fn the_sidebar_marks_the_current_chapter_and_outlines_it() {
    let page = book().built();
    assert_eq!(href(&page, "aria-current", "page"), ["a.html"]);
    let outline = page.elements(|it| it.attributes.get("class").is_some_and(|class| class == "outline"));
    assert_eq!(outline[0].text, "FirstInner");
}

#[test]
fn a_large_book_lists_a_window_on_each_page_and_everything_on_one() {
    let site = Site::new();
    let mut summary = String::from("# Summary\n\n# Only part\n\n- [Top](a.md)\n");
    for number in 0..200 {
        summary += &format!("  - [Section {number}](s{number}.md)\n");
        site.write(&format!("content/s{number}.md"), "# S\n");
    }
    site.write("content/SUMMARY.md", summary).write("content/a.md", "# A\n").built();
    let page = site.page("s100.html");
    page.has("Only part").has("Top</a>").has("Section 85<").has("Section 115<").has("href=\"contents.html\"");
    page.lacks("Section 84<").lacks("Section 116<");
    site.page("s199.html").has("Section 169<");
    assert_eq!(site.page("contents.html").text().matches("Section ").count(), 200);
}

#[test]
fn the_language_switch_keeps_the_chapter_and_a_missing_translation_is_marked() {
    let site = book();
    site.write("kaisetsu.toml", "title = \"Case\"\ntranslations = [\"ja\", \"fr\"]\n");
    site.write("content/ja/c.md", "# 三\n").passes("build");
    assert_eq!(href(&site.page("x/b.html"), "hreflang", "ja"), ["../ja/x/b.html"]);
    site.page("x/b.html").has(">日本語</a>").has(">Français</a>");
    site.page("ja/c.html").shows("第3章（全3章） 三").lacks("data-fallback");
    let fallback = site.page("ja/x/b.html");
    fallback.has("<html lang=\"ja\"").has("lang=\"en\" data-fallback").shows("まだ翻訳されていない");
    assert_eq!(href(&fallback, "hreflang", "en"), ["../../x/b.html"]);
}

#[test]
fn without_an_index_every_edition_leads_to_its_first_chapter() {
    let site = book();
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n").passes("build");
    site.page("index.html").has("url=p.html");
    site.page("ja/index.html").has("url=../ja/p.html").has("lang=\"ja\"");
}

#[test]
fn tables_align_without_a_style_attribute_and_take_the_focus() {
    let page = Site::with_chapter("| a | b |\n|---|--:|\n| 1 | 2 |\n").built();
    page.has("<div class=\"table\" tabindex=\"0\"").has("<th>a</th><th class=\"right\">b</th>");
    page.has("<td>1</td><td class=\"right\">2</td>").lacks("style=");
}

#[test]
fn a_footnote_leads_back_to_each_of_its_references() {
    let page = Site::with_chapter("One[^n] and two[^n].\n\n[^n]: The *note*.\n").built();
    let (ids, back) = (page.attributes("id"), href(&page, "class", "footnote-back"));
    assert_eq!(back.len(), 2);
    assert_ne!(back[0], back[1]);
    assert!(back.iter().all(|url| ids.contains(&url[1..].to_string())), "{back:?} not in {ids:?}");
    page.shows("One1 and two1. The note.");
}

#[test]
fn alerts_and_tasks_are_named_in_words() {
    let page = Site::with_chapter("> [!WARNING]\n> Hot.\n\n- [x] a\n- [ ] b\n").built();
    page.shows("Warning Hot.").has("checked aria-label=\"Done\"").has("disabled aria-label=\"To do\"");
}

#[test]
fn a_fence_keeps_commonmarks_shape_with_a_title_and_marks() {
    let page = Site::with_chapter("```text title=\"a <b>\" {2}\none\n<two>\n```\n\n    plain\n").built();
    page.has("<figcaption>a &lt;b&gt;</figcaption>").has("<code>plain\n</code></pre>");
    page.has("<code class=\"language-text\">one\n<mark>&lt;two&gt;\n</mark></code>");
}

#[test]
fn an_outside_link_is_encoded_once() {
    let page = Site::with_chapter("[x](<https://example.org/a b/%20/é?q=1&r='>)\n").built();
    assert!(page.attributes("href").contains(&"https://example.org/a%20b/%20/%C3%A9?q=1&r='".into()));
}

#[test]
fn headings_cannot_take_the_themes_own_ids() {
    let site = Site::with_chapter("# A\n\n## Main\n\n## Contents\n\n## Excerpt 1\n\n```excerpt g.js\n```\n");
    let mut ids = site.write("g.js", "a();\n").built().attributes("id");
    ids.sort();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
}

#[test]
fn a_very_long_book_is_printed_in_parts_that_link_to_each_other() {
    let site = Site::new();
    site.write("code.txt", "line\n".repeat(15_000));
    for name in ["a", "b", "c"] {
        let text = format!(
            "# Title {name}\n\n## Part\n\n[first](a.md#part) [last](c.md)\n\n```excerpt code.txt\n```\n"
        );
        site.write(&format!("content/{name}.md"), text);
    }
    site.passes("build");
    let (first, second) = (site.page("print.html"), site.page("print-part-2.html"));
    first.has("id=\"p2\"").lacks("id=\"p3\"").shows("Title a – Title b").shows("Title c – Title c");
    first.has("href=\"#p1-part\">first<").has("href=\"print-part-2.html#p3\">last<");
    second.has("id=\"p3\"").lacks("id=\"p2\"");
    second.has("href=\"print.html#p1-part\">first<").has("href=\"#p3\">last<");

    site.remove("kaisetsu.lock").write("code.txt", "line\n".repeat(13_000)).passes("build");
    site.page("print.html").has("id=\"p3\"").lacks("in parts");
    assert!(!site.has("public/print-part-2.html"));
}

#[test]
fn the_print_page_has_unique_ids_and_keeps_links_inside_itself() {
    let site = Site::new();
    let common = "## Same\n\nText[^n] <b id=\"raw\">x</b>\n\n```calc frame-distance\n```\n\n[^n]: Note.\n\n";
    site.write("content/a.md", format!("# A\n\n{common}[b](x/b.md#same) [own](#raw) [whole](x/b.md)\n"));
    site.write("content/x/b.md", format!("# B\n\n{common}![map](map.svg)\n"))
        .write("content/x/map.svg", "<svg/>");
    site.built();
    let page = site.page("print.html");
    let mut ids = page.attributes("id");
    ids.sort();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
    for url in page.attributes("href") {
        assert!(url.strip_prefix('#').is_none_or(|id| ids.contains(&id.into())), "{url} leads nowhere");
    }
    page.has("href=\"#p2-same\">b<").has("href=\"#p1-raw\">own<").has("href=\"#p2\">whole<");
    page.has("src=\"x/map.svg\"").has("class=\"calculator").has("assets/calc-").lacks("data-wasm");
}

#[test]
fn only_a_page_with_a_calculator_loads_its_files() {
    let site = Site::with_chapter("```calc frame-distance\n```\n");
    site.write("content/b.md", "Half is `{calc} 1/2`.\n");
    let page = site.built();
    for url in [page.attributes("data-wasm"), page.attributes("data-wasm-script")] {
        assert!(site.has(&format!("public/{}", url[0])));
    }
    site.page("b.html").lacks("assets/calc");
}
