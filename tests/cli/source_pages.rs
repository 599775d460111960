//! Excerpts as a page shows them, and the source pages that they lead to and back from.

use crate::driver::{Page, Site};

const SOURCE: &str = "const MAX = 5;\n\nclass Clock {\n  tick() {\n    return MAX;\n  }\n}\nrest();\n";
const PUBLISHED: &str = "source_pages = true\n";
const REPOSITORY: &str = "repository = \"https://example.org/me/game\"\n";

fn site(settings: &str, chapter: &str) -> Site {
    let site = Site::with_chapter(chapter);
    site.write("kaisetsu.toml", format!("title = \"Case\"\n{settings}")).write("g.js", SOURCE);
    site
}

fn caption(page: &Page) -> String {
    page.elements(|element| element.name == "figcaption").remove(0).text
}

#[test]
fn a_caption_leads_to_the_source_page_or_else_the_repository_or_else_nowhere() {
    let chapter = "```excerpt g.js lines=1,4-6\n```\n";
    let page = site(PUBLISHED, chapter).built();
    assert_eq!(caption(&page), "g.js · L1, 4–6 · View source");
    page.has("href=\"source/g.js.html#L1,L4-L6\"").has("class=\"gap\"");
    site(REPOSITORY, chapter).built().has("href=\"https://example.org/me/game/blob/main/g.js#L1-L6\"");
    assert_eq!(caption(&site("", chapter).built()), "g.js · L1, 4–6");
}

#[test]
fn a_symbol_link_takes_the_best_place_there_is() {
    let chapter = "[shown](symbol:g.js#tick) [other](symbol:g.js#MAX)\n\n```excerpt g.js symbol=Clock\n```\n";
    site(PUBLISHED, chapter).built().has("g.js.html#L4-L6\">shown<").has("g.js.html#L1\">other<");
    site(REPOSITORY, chapter).built().has("\"#excerpt.1\">shown<").has("blob/main/g.js#L1\">other<");
    site("", chapter).built().has("\"#excerpt.1\">shown</a> other</p>");
}

#[test]
fn main_references_stand_in_the_opening() {
    let chapter =
        "---\ntitle: A\nsource: g.js\nreferences: [tick, MAX]\n---\n\n```excerpt g.js lines=8\n```\n";
    site(PUBLISHED, chapter).built().shows("Main references tick / MAX").has("#L4-L6\"><code>tick");
}

#[test]
fn notes_follow_their_lines_and_count_the_rows_between_them() {
    let notes = "- `rest`: Last.\n- `tick` .. `return`: First.\n";
    let page = site("", &format!("```excerpt g.js lines=1,3-5,8 mark=\"const\"\n{notes}```\n")).built();
    page.shows("L4–5 First. L8 Last.").has("data-line=\"1\" class=\"marked\"");
    assert_eq!(page.attributes("data-range"), ["4-5", "8"]);
    assert_eq!(page.attributes("data-above"), ["\n\n\n", "\n\n\n"]);
}

#[test]
fn a_diff_shows_each_side_with_its_own_numbers() {
    let site = site("", "```excerpt-diff\nbefore old.js lines=2-3\nafter new.js\n```\n");
    let page = site.write("old.js", "//\nsame();\nold();\n").write("new.js", "same();\nfresh();\n").built();
    assert_eq!(caption(&page), "old.js · L2–3 → new.js · L1–2");
    page.has("<span data-line=\"1\">").has("<del data-line=\"3\">").has("<ins data-line=\"2\">");
    assert_eq!(page.code(), "same();\nold();\nfresh();");
}

#[test]
fn stale_code_says_so() {
    let site = site("", "```excerpt g.js symbol=MAX\n```\n");
    site.passes("pin");
    site.built().lacks("data-stale");
    site.replace("g.js", "5", "6").passes("build --allow-stale");
    site.page("a.html").has("data-stale").shows("This code has changed");
}

#[test]
fn an_excerpt_from_inside_a_comment_is_coloured_as_one() {
    let site = site("", "```excerpt g.js lines=2\n```\n");
    site.write("g.js", "/*\n  return 1;\n*/\n").built().has("<span class=\"c\">return 1;</span>");
}

#[test]
fn a_source_page_holds_the_whole_file_its_symbols_and_who_explains_what() {
    let chapter = "# A\n\n```excerpt g.js lines=1\n```\n\n## Ticking\n\n```excerpt g.js symbol=tick\n```\n";
    let site = site(PUBLISHED, chapter);
    site.built();
    let page = site.page("source/g.js.html");
    assert_eq!(page.code(), SOURCE.trim_end());
    page.has("<li data-range=\"1\"><a href=\"../a.html\">A</a>");
    page.has("<li data-range=\"4-6\"><a href=\"../a.html#ticking\">Ticking</a>");
    page.has("<a href=\"#L3-L7\">Clock</a><ol><li><a href=\"#L4-L6\">tick</a>");
    page.has("id=\"L8\"").has("id=\"L4-L6\"").shows("4 of 8 lines explained");
    site.page("source/index.html").shows("g.js8 50%");
}

#[test]
fn a_long_or_empty_source_keeps_every_line() {
    let site = site(PUBLISHED, "```excerpt g.js lines=200-201,401\n```\n\n```excerpt empty.js\n```\n");
    let long: Vec<_> = (1..=401).map(|number| format!("f({number});")).collect();
    site.write("g.js", long.join("\n")).write("empty.js", "").passes("build");
    assert_eq!(site.page("source/g.js.html").code(), long.join("\n"));
    site.page("source/empty.js.html").shows("0 of 0 lines");
}

#[test]
fn each_edition_has_source_pages_that_lead_to_its_own_chapters() {
    let site = site("source_pages = true\ntranslations = [\"ja\"]\n", "## Tick\n\n```excerpt g.js\n```\n");
    site.write("content/ja/a.md", "## 刻む\n\n```excerpt g.js\n```\n").built();
    site.page("ja/a.html").has("href=\"source/g.js.html#L1-L8\">ソースを見る");
    site.page("ja/source/g.js.html").has("href=\"../a.html#%E5%88%BB%E3%82%80\">刻む");
}
