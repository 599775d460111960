use crate::driver::Site;

fn order(site: &Site, labels: &[&str]) {
    let html = site.page("a.html").html;
    let places: Vec<_> =
        labels.iter().map(|label| html.find(label).unwrap_or_else(|| panic!("no {label}"))).collect();
    assert!(places.is_sorted(), "{labels:?} at {places:?}");
}

#[test]
fn the_summary_gives_order_parts_and_drafts() {
    let site = Site::with_chapter("# A\n");
    site.write("content/b c.md", "# B\n").write(
        "content/SUMMARY.md",
        "# Summary\n\n- [Zed](<b c.md>)\n\n# Part two\n\n- [Draft]()\n  - [Ay](a.md)\n",
    );
    site.built().has("2.1");
    order(&site, &["Zed", "Part two", "Draft"]);
}

#[test]
fn without_one_the_order_is_that_of_the_paths() {
    let site = Site::with_chapter("# A\n");
    site.write("content/x/b.md", "# Inner\n")
        .write("content/x/index.md", "# Outer\n")
        .write("content/index.md", "# Home page\n")
        .built();
    order(&site, &["Home page", "Outer", "Inner"]);
}

#[test]
fn missing_repeated_and_malformed_entries_are_errors() {
    let site = Site::with_chapter("# A\n");
    site.write("content/SUMMARY.md", "- [A](a.md)\n- [B](aa.md)\n- [A](a.md)\n- [C](c d.md)\n");
    site.fails("build").says(&[
        "SUMMARY.md:2:3",
        "did you mean `a.md`",
        "SUMMARY.md:3:3",
        "SUMMARY.md:4:1",
        "spaces",
    ]);
}

#[test]
fn an_unlisted_chapter_is_published_with_a_notice() {
    let site = Site::with_chapter("# A\n");
    site.write("content/b.md", "# B\n")
        .write("content/SUMMARY.md", "- [A](a.md)\n")
        .passes("build --strict")
        .says(&["chapter-unlisted", "b.md"]);
    assert!(site.has("public/b.html"));
}

#[test]
fn an_entry_that_can_be_no_chapter_is_told_why() {
    let site = Site::with_chapter("# A\n");
    site.write("README.md", "").write("content/b.txt", "");
    site.write("content/SUMMARY.md", "- [R](../README.md)\n- [B](b.txt)\n- [X](https://example.com/x)\n");
    site.fails("build")
        .says(&["`../README.md` is outside", "`b.txt` is copied", "`https://example.com/x` is a URL"])
        .omits("create it");
}

#[cfg(target_os = "linux")]
#[test]
fn a_chapter_may_be_named_summary_beside_the_summary() {
    let site = Site::with_chapter("# A\n");
    site.write("content/summary.md", "# In short\n")
        .write("content/SUMMARY.md", "[A](a.md)\n[S](summary.md)\n");
    site.built();
    site.page("summary.html").shows("In short");
}

#[test]
fn a_link_that_fails_to_start_an_entry_is_not_dropped_silently() {
    let site = Site::with_chapter("# A\n");
    site.write("content/SUMMARY.md", "- [A](a.md) by [me](me.md)\n\u{3000}- [B](b.md)\n-[C](c.md)\n");
    site.passes("check").says(&["SUMMARY.md:2:4", "full-width space", "SUMMARY.md:3:2"]).omits("me.md");
}
