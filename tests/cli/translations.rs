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

#[test]
fn a_languages_code_gives_its_name_and_direction_and_english_keeps_its_own() {
    let site = Site::with_chapter("# Why C++?\n");
    site.write("kaisetsu.toml", "translations = [\"he\", \"fr\"]\n").write("content/he/b.md", "# שלום\n");
    site.write("content/b.md", "# Hello\n").passes("build");
    site.page("a.html").has(">עברית</a>").has(">Français</a>");
    site.page("fr/a.html").has("<html lang=\"fr\" dir=\"ltr\">").lacks("\u{2068}");
    let page = site.page("he/a.html");
    page.has("<html lang=\"he\" dir=\"rtl\">").has("lang=\"en\" dir=\"ltr\" data-fallback");
    page.has("<bdi>Why C++?</bdi>").has("\u{2068}Searching…\u{2069}");
}

#[test]
fn a_slip_in_a_words_file_is_named_with_its_place() {
    for (words, said) in [
        ("[chaptr]\nnumber = \"N\"\n", ["fr.toml:1:2", "did you mean `chapter`?"]),
        ("[nav]\nnxet = \"N\"\n", ["fr.toml:2:1", "did you mean `next`?"]),
        ("skip = \"N\"\n", ["fr.toml:1:1", "did you mean `nav.skip`?"]),
        ("[language]\ndirection = \"right\"\n", ["fr.toml:2:13", "is not a direction"]),
        ("[chapter]\nnumber = \"Chapitre {numbr}\"\n", ["fr.toml:2:10", "did you mean `{number}`?"]),
    ] {
        let site = Site::with_chapter("# A\n");
        site.write("kaisetsu.toml", "language = \"fr\"\n").write("templates/words/fr.toml", words);
        site.passes("build").says(&said);
        site.page("a.html").has("dir=\"ltr\"").lacks("{numbr}");
    }
    let site = Site::with_chapter("# A\n");
    site.write("templates/head.html", "{{ words.my.word }}")
        .write("templates/words/en.toml", "my.word = \"Hi\"\n");
    site.passes("build").omits("words-unknown-key");
}
