//! What hosts and search engines need, and what an author can change about the theme.

use crate::driver::Site;

fn site(settings: &str) -> Site {
    let site = Site::with_chapter("---\ntitle: A\nsummary: Say \"hi\".\n---\n\n## Part\n");
    site.write("kaisetsu.toml", format!("title = \"Case\"\n{settings}"));
    site
}

#[test]
fn base_url_gives_canonical_hreflang_open_graph_and_a_sitemap() {
    let site = site("base_url = \"https://example.org/book\"\ntranslations = [\"ja\"]\n");
    site.write("content/ja/a.md", "# あ\n").write("content/index.md", "# Home\n").passes("build");
    let page = site.page("a.html");
    page.has("<link rel=\"canonical\" href=\"https://example.org/book/a.html\">");
    page.has("hreflang=\"ja\" href=\"https://example.org/book/ja/a.html\"").has("hreflang=\"x-default\"");
    page.has("\"og:url\" content=\"https://example.org/book/a.html\"").has("content=\"Say &quot;hi&quot;.\"");
    site.page("sitemap.xml").has("<loc>https://example.org/book/</loc>").has("book/ja/a.html</loc>");

    site.page("ja/index.html").has("rel=\"canonical\" href=\"https://example.org/book/\"");
    site.page("index.html").lacks("rel=\"alternate\" hreflang=\"ja\"");
    site.page("sitemap.xml").lacks("book/ja/</loc>").lacks("print.html").lacks("404");
}

#[test]
fn without_a_host_nothing_is_absolute() {
    for settings in ["", "base_url = \"/book/\"\n"] {
        let site = site(settings);
        site.built().lacks("canonical").lacks("og:url");
        assert!(!site.has("public/sitemap.xml") && site.has("public/.nojekyll"));
    }
}

#[test]
fn the_404_page_even_an_authors_own_uses_paths_from_the_domains_root() {
    let site = site("base_url = \"https://example.org/book/\"\n");
    for text in ["Page not found", "Lost? Start"] {
        site.built();
        let page = site.page("404.html");
        page.shows(text).has("noindex");
        let urls = [page.attributes("href"), page.attributes("src"), page.attributes("data-entry")].concat();
        assert!(urls.iter().all(|url| url.starts_with("/book/") || url.starts_with('#')), "{urls:?}");
        site.write("content/404.md", "Lost? [Start](a.md)\n");
    }
}

#[test]
fn the_authors_files_win_over_generated_pages() {
    let site = site("base_url = \"https://example.org/\"\n");
    site.write("content/Print.md", "# On printing\n").write("content/contents.html", "mine");
    site.write("content/404.html", "mine").write("content/sitemap.xml", "mine");
    site.built().has("href=\"print-1.html\"").has("href=\"contents-1.html\"");
    site.page("Print.html").shows("On printing");
    for name in ["contents.html", "404.html", "sitemap.xml"] {
        assert_eq!(site.page(name).html, "mine");
    }
}

#[test]
fn a_redirect_is_a_page_but_never_replaces_a_chapter() {
    let site =
        site("base_url = \"https://example.org/\"\n[redirects]\n\"old/x.html\" = \"../a.html#part\"\n");
    site.built();
    site.page("old/x.html")
        .has("url=../a.html#part")
        .has("\"canonical\" href=\"https://example.org/a.html\"");
    site.replace("kaisetsu.toml", "old/x.html", "a.html")
        .fails("check")
        .says(&["kaisetsu.toml:4:", "content/a.md"]);
}

#[test]
fn a_redirect_from_outside_the_output_is_refused_at_its_line() {
    for from in ["../x.html", "", "#part"] {
        site(&format!("[redirects]\n\"{from}\" = \"a.html\"\n"))
            .fails("check")
            .says(&["kaisetsu.toml:3:1", "no page"]);
    }
}

#[test]
fn extra_files_a_logo_and_an_accent_need_no_template() {
    let settings =
        "extra_css = [\"x/e.css\"]\nextra_js = [\"x/e.js\"]\nlogo = \"l.svg\"\nfavicon = \"l.svg\"\n";
    let site = site(&format!("{settings}accent = \"#801040\"\n"));
    let page = site.write("x/e.css", "p{}").write("x/e.js", "1;").write("l.svg", "<svg/>").built();
    let loaded = page.elements(|element| ["link", "script", "img"].contains(&element.name.as_str()));
    let urls = loaded.iter().filter_map(|it| it.attributes.get("href").or(it.attributes.get("src")));
    let files: Vec<_> = urls.map(|url| site.page(url).html).collect();
    let position = |part: &str| files.iter().position(|file| file.contains(part)).unwrap();
    assert!(position("--accent: var(--if-light, #801040") < position("p{}"));
    assert!(files.contains(&"1;".into()));
    assert_eq!(files.iter().filter(|file| *file == "<svg/>").count(), 2);
}

#[test]
fn an_assets_name_changes_with_its_content() {
    let site = site("");
    let style = || site.built().attributes("href").into_iter().find(|url| url.ends_with(".css")).unwrap();
    let before = style();
    site.write("static/css/print.css", "p { color: red }");
    assert_ne!(style(), before);
    site.page(&style()).has("p { color: red }").lacks("@page");
}

#[test]
fn a_mistake_in_a_replaced_script_has_its_line_and_column() {
    for (script, place, cause) in [
        ("\u{feff}// 速\r\nlet = = 1", "2:7", "Unexpected token"),
        ("\nimport { a } from './gone.js'", "2:19", "`./gone.js` is not one of the theme's files"),
        ("\nimport { lost } from './elements.js'", "2:10", "does not export `lost`"),
    ] {
        let site = site("");
        site.write("static/js/copy.js", script);
        site.passes("build").says(&["script-invalid", &format!("static/js/copy.js:{place}"), cause]);
    }
}

#[test]
fn a_site_replaces_one_template_and_adds_its_own_words() {
    let site = site("");
    site.write(
        "templates/head.html",
        "<meta name=\"x\" content=\"{{ words.my.word }} {{ root }}{{ page.path }}\">",
    );
    site.write("templates/words/en.toml", "my.word = \"<hi>\"\n").built().has("\"&lt;hi&gt; ./a.html\"");
}

#[test]
fn every_kind_of_template_mistake_has_its_line_and_column() {
    for (template, place, cause) in [
        ("\n  {{ page.titel }}", "2:11", "titel"),
        ("\n  {% if %}", "2:9", "%}"),
        ("\n速 {{ root | shout }}", "2:13", "shout"),
        ("\n{% include \"gone.html\" %}", "2:12", "gone.html"),
        ("{% extends \"gone.html\" %}", "1:13", "gone.html"),
        ("\n{% include \"head.html\" %}", "2:4", "Circular"),
    ] {
        let site = site("");
        site.write("templates/head.html", template);
        site.fails("check").says(&[&format!("templates/head.html:{place}"), cause]);
    }
}

#[test]
fn search_can_be_left_out() {
    let site = site("search = false\n");
    site.built().lacks("type=\"search\"").lacks("assets/search");
    assert!(!site.has("public/search-index"));
}
