use crate::driver::Site;

#[test]
fn every_setting_has_a_default() {
    Site::with_chapter("# A\n").remove("kaisetsu.toml").built().has("lang=\"en\"");
}

#[test]
fn content_names_the_folder_of_the_chapters() {
    let site = Site::empty();
    site.write("kaisetsu.toml", "content = \"guide/\"\n").write("guide/a.md", "# Guide\n");
    site.write("content/other.md", "# Other\n").built().shows("Guide");
    assert!(!site.has("public/other.html"));
    site.write("kaisetsu.toml", "content = \"gide\"\n")
        .fails("build")
        .says(&["toml:1:11", "no folder `gide`"]);
    site.write("kaisetsu.toml", "content = \"..\"\n").fails("build").says(&["toml:1:11", "a folder inside"]);
}

#[test]
fn chapters_may_stand_beside_the_settings_which_are_not_published() {
    let site = Site::empty();
    site.write("kaisetsu.toml", "content = \".\"\n").write("a.md", "# A\n\n```excerpt code.js\n```\n");
    site.write("code.js", "let a;\n").write("more/b.md", "# B\n").write(".env", "secret").passes("pin");
    // The second build must not take the output of the first for content.
    for _ in 0..2 {
        site.passes("build");
        site.passes("build --out elsewhere");
    }
    assert!(site.has("public/a.html") && site.has("public/more/b.html"));
    for name in ["kaisetsu.toml", "kaisetsu.lock", ".env", "public", "elsewhere"] {
        assert!(!site.has(&format!("public/{name}")), "{name}");
    }
}

#[test]
fn one_run_names_every_bad_setting_and_the_chapters_problems_too() {
    let site = Site::with_chapter("```excerpt gone.js\n```\n");
    site.write("kaisetsu.toml", "titel = \"x\"\nmath = \"yes\"\ntranslations = [\"en\"]\nsource_root = \"nope\"\naccent = \"red\"\nlogo = \"l.svg\"\n");
    let said = site.fails("build");
    said.says(&[
        "toml:1:1",
        "did you mean `title`",
        "toml:2:8",
        "toml:3:16",
        "toml:4:15",
        "toml:5:10",
        "toml:6:8",
        "a.md:1:",
    ]);
}

#[test]
fn source_pages_takes_globs_and_the_summary_names_what_is_published() {
    let site = Site::with_chapter("```excerpt src/a.js\n```\n\n```excerpt src/x/b.js\n```\n");
    site.write("src/a.js", "a\n")
        .write("src/x/b.js", "b\n")
        .write("kaisetsu.toml", "source_pages = [\"src/*.js\"]\n");
    site.passes("build").says(&["1 file whole: src/a.js"]);
    assert!(site.has("public/source/src/a.js.html") && !site.has("public/source/src/x"));
}

#[test]
fn source_root_may_be_above_the_site_or_absolute() {
    let site = Site::with_chapter("```excerpt g.js\n```\n");
    site.write("../g.js", "up();\n");
    for root in ["..".to_owned(), site.path("..").display().to_string()] {
        assert_eq!(site.write("kaisetsu.toml", format!("source_root = '{root}'\n")).built().code(), "up();");
    }
}

#[test]
fn a_folder_without_a_site_is_left_untouched() {
    let site = Site::empty();
    site.fails("build").says(&["kaisetsu init"]);
    assert_eq!(site.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn check_prints_json_and_annotations_and_writes_nothing() {
    let site = Site::with_chapter("# A\n\n速 [x](b.md)\n");
    let before = site.files("");
    let problems: serde_json::Value = serde_json::from_str(&site.passes("check --json").stdout).unwrap();
    let fields =
        ["severity", "code", "file", "line", "column"].map(|field| problems[0][field].to_string()).join(" ");
    assert_eq!(fields, r#""warning" "link-broken" "content/a.md" 3 3"#);
    assert_eq!(site.files(""), before);
    site.write("../.git/HEAD", "");
    site.passes("check --github")
        .says(&["::warning file=site/content/a.md,line=3,col=3,title=link-broken::"]);
}
