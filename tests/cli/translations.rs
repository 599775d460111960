use crate::driver::Site;

fn site(english: &str, japanese: &str) -> Site {
    let site = Site::with_chapter(english);
    site.write("kaisetsu.toml", "title = { en = \"Case\", ja = \"事例\" }\ntranslations = [\"ja\"]\n");
    site.write("content/ja/a.md", japanese).write("g.js", "function a() {}\nfunction b() {}\n");
    site
}

#[test]
fn links_are_written_as_in_the_original() {
    let site = site("# A\n\n## Loop\n", "# あ\n\n## ループ\n\n![x](x.png) ![y](y.png) [b](b.md)\n");
    site.write("content/b.md", "# B\n\n[a](a.md#loop)\n")
        .write("content/x.png", "")
        .write("content/y.png", "")
        .write("content/ja/y.png", "");
    site.passes("build --strict");
    site.page("ja/a.html").has("src=\"../x.png\"").has("src=\"y.png\"").has("href=\"b.html\"").has("事例");
    site.page("ja/b.html").has("href=\"a.html#%E3%83%AB%E3%83%BC%E3%83%97\"");
}

#[test]
fn quoting_other_code_is_a_warning_but_another_selector_for_the_same_code_is_not() {
    let site = site("# A\n\n```excerpt g.js symbol=a\n```\n", "# あ\n\n```excerpt g.js lines=1\n```\n");
    site.passes("check --strict");
    site.replace("content/ja/a.md", "lines=1", "symbol=b").fails("check --strict").says(&[
        "translation-differs",
        "ja/a.md:3:",
        "content/a.md:3:",
    ]);
    site.write("content/ja/a.md", "# あ\n")
        .fails("check --strict")
        .says(&["content/a.md:3:", "ja/a.md does not quote"]);
}

#[test]
fn other_calculator_values_are_a_warning() {
    let site =
        site("# A\n\n```calc frame-distance fps=30\n```\n", "# あ\n\n```calc frame-distance fps=３０\n```\n");
    site.passes("check --strict");
    site.replace("content/ja/a.md", "３０", "20")
        .fails("check --strict")
        .says(&["translation-differs", "ja/a.md:3:"]);
}

#[test]
fn a_mistyped_language_is_noticed() {
    let site = site("# A\n", "# あ\n");
    site.write("kaisetsu.toml", "translations = [\"jp\"]\n")
        .passes("check")
        .says(&["content/jp/", "no words in \"jp\""]);
}

#[test]
fn a_translation_of_nothing_is_a_warning() {
    let site = site("# A\n", "# あ\n");
    site.write("content/ja/b.md", "# い\n").passes("build").says(&["translation-orphan", "ja/b.md"]);
}

#[test]
fn a_problem_in_a_fallback_chapter_is_reported_once() {
    let site = site("# A\n", "# あ\n");
    site.write("content/b.md", "```excerpt g.js\n- `nope`: x\n```\n")
        .fails("check")
        .says(&["Stopped by 1 error"]);
}
