use crate::driver::Site;

fn site(links: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n{links}\n"));
    site.write("content/x/README.md", "# X\n\n## New name\n\n<p id=raw></p>\n")
        .write("content/x/図 1.png", "");
    site
}

#[test]
fn chapters_folders_fragments_and_images_are_found_and_made_relative() {
    let site = site(
        "[a](x/README.md#new-name) [b](x/) [c](/x/index.html#raw) ![d](<x/図 1.png>) <a href='x/README.md'>e</a>",
    );
    site.built()
        .has("href=\"x/index.html#new-name\"")
        .has("href=\"x/index.html#raw\"")
        .has("src=\"x/%E5%9B%B3%201.png\"")
        .lacks("README");
}

#[test]
fn each_broken_one_is_a_warning_with_the_nearest_name() {
    let site = site(
        "[a](x/README.md#new-nam)\n![b](x/図2.png)\n\n<div>\n<img src=\"gone.png\">\n</div>\n\n[c](A.md)",
    );
    site.passes("build").says(&[
        "a.md:3:1",
        "`new-name`",
        "a.md:4:1",
        "`x/図 1.png`",
        "a.md:7:10",
        "a.md:10:1",
        "`a.md`",
    ]);
    site.fails("build --strict");
}

#[test]
fn a_redirect_is_checked_like_a_link() {
    let site = site("");
    site.write("kaisetsu.toml", "[redirects]\n\"old/\" = \"../x/\"\n").built();
    assert!(site.has("public/old/index.html"));
    site.replace("kaisetsu.toml", "../x/", "x/").fails("check --strict").says(&["toml:2:1", "`old/x`"]);
}

#[test]
fn other_hosts_are_left_alone() {
    site("[a](https://example.org/a.md#x) <me@example.org>")
        .built()
        .has("https://example.org/a.md#x")
        .has("mailto:me@example.org");
}

#[test]
fn a_name_that_macos_stores_decomposed_is_found() {
    site("[a](ガ.md)").write("content/カ\u{3099}.md", "# G\n").built().has("%E3%82%AB%E3%82%99.html");
}

#[test]
fn symbol_links_and_references_lead_to_definitions_and_are_checked() {
    let site = Site::with_chapter(
        "---\nsource: g.js\nreferences: [frame, g.js#stop]\n---\n# A\n\n[x](symbol:stop)\n\n```excerpt g.js lines=1\n```\n",
    );
    site.write("kaisetsu.toml", "source_pages = true\n")
        .write("g.js", "function frame() {}\n\nfunction stop() {\n}\n");
    site.built().shows("frame / stop").has("source/g.js.html#L3-L4");
    site.replace("g.js", "stop", "stops").fails("check --strict").says(&["a.md:3:", "a.md:7:1", "stops"]);
}

#[test]
fn a_symbol_link_alone_publishes_no_file() {
    let site = Site::with_chapter("# A\n\n[x](symbol:g.js#key)\n");
    site.write("kaisetsu.toml", "source_pages = true\n").write("g.js", "const key = 1;\n").built();
    assert!(!site.has("public/source/g.js.html"));
}
