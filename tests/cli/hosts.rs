//! Links that fit the host of the repository, and addresses that fit the host of the site.

use crate::driver::Site;

fn site(settings: &str, source: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n```excerpt {source} lines=1-2\n```\n"));
    site.write("kaisetsu.toml", settings);
    site
}

#[test]
fn each_host_gets_its_own_links() {
    let gitea = ["/src/branch/main/m.py#L1-L2", "/_edit/main/content/a.md"];
    for (url, host, [view, edit]) in [
        ("https://gitlab.com/o/r", "", ["/blob/main/m.py#L1-L2", "/edit/main/content/a.md"]),
        ("https://codeberg.org/o/r", "", gitea),
        ("https://git.example.org/o/r", "repository_host = \"Forgejo\"", gitea),
        ("https://bitbucket.org/o/r", "", ["/src/main/m.py#lines-1:2", "/src/main/content/a.md?mode=edit"]),
        ("https://git.sr.ht/~o/r", "", ["/tree/main/item/m.py#L1-2", ""]),
    ] {
        let page = site(&format!("repository = \"{url}\"\n{host}"), "m.py").write("m.py", "a\nb\n").built();
        page.has(&format!("\"{url}{view}\"")).has(&format!("\"{url}{edit}\""));
        assert_eq!(page.html.contains("Edit this page"), !edit.is_empty());
    }
    let wrong = site("repository = \"https://example.org/r\"\nrepository_host = \"svn\"", "m.py");
    wrong.fails("check").says(&["kaisetsu.toml:2:", "\"sourcehut\""]);
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_the_file_that_git_holds() {
    let git = |site: &Site, arguments: &str| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]);
        let output = git.args(arguments.split(' ')).current_dir(site.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let site = site("repository = \"https://github.com/o/r\"\n", "short.py");
    git(site.write("lib/deep/m.py", "a\nb\n"), "init -q");
    std::os::unix::fs::symlink("lib/deep/m.py", site.path("short.py")).unwrap();
    site.built().has("https://github.com/o/r/blob/main/lib/deep/m.py#L1-L2");

    // A repository inside ours that is no submodule has no known address.
    for command in ["init -q", "add .", "commit -qm First"] {
        git(&site, &format!("-C lib {command}"));
    }
    site.built().lacks("View source");

    site.write(".gitmodules", "[submodule \"x\"]\npath = lib\nurl = git@codeberg.org:p/lib.git\n");
    let commit = git(&site, "-C lib rev-parse HEAD");
    site.built().has(&format!("https://codeberg.org/p/lib/src/commit/{}/deep/m.py#L1-L2", commit.trim()));
}

#[test]
fn a_source_page_has_one_address_which_every_host_serves() {
    for (source, address) in [
        ("game.html", "source/game.html-source.html"),
        (".github/x/.env.sample", "source/dot.github/x/dot.env.sample.html"),
    ] {
        let site = site("source_pages = true\n", source);
        site.write(source, "a\nb\n").write("content/b.md", format!("[Line](source/{source}.html#L2)\n"));
        site.built().has(&format!("href=\"{address}#L1-L2\""));
        site.page("b.html").has(&format!("href=\"{address}#L2\""));
        site.page(address).has("id=\"L2\"");
        assert!(!site.has(&format!("public/source/{source}.html")));
    }
}

#[test]
fn a_folders_index_links_by_way_of_the_top_so_that_it_works_without_its_slash() {
    let site = Site::with_chapter("# A\n");
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n[redirects]\n\"x/y/\" = \"../../a.html#top\"\n");
    site.write("content/ja/a.md", "# あ\n").built();
    site.page("ja/index.html").has("url=../ja/a.html");
    site.page("x/y/index.html").has("url=../../a.html#top");
    site.write("content/index.md", "# Home\n\n[Next](a.md)\n").built();
    site.page("ja/index.html").has("<a href=\"../ja/a.html\">Next").has("\"../ja/search-index/entry.js\"");
}

#[test]
fn a_new_stylesheet_or_script_joins_every_page_unless_the_site_loads_it_already() {
    let site = Site::with_chapter("# A\n\n<script src=\"js/once.js\"></script>\n");
    site.write("kaisetsu.toml", "extra_css = [\"static/css/named.css\"]\n").write("content/b.md", "# B\n");
    site.write("static/css/mine.css", "@import \"part.css\"; p { color: red }")
        .write("static/js/mine.js", "1;");
    site.write("static/css/named.css", "")
        .write("static/css/part.css", "")
        .write("static/js/once.js", "")
        .built();
    let page = site.page("b.html");
    let urls = [page.attributes("href"), page.attributes("src")].concat();
    let own = urls.iter().filter(|url| url.starts_with("css/") || url.starts_with("js/"));
    let stems: Vec<_> = own.map(|url| url.split('-').next().unwrap()).collect();
    assert_eq!(stems, ["css/mine", "css/named", "js/mine"]);
    assert!(site.has("public/css/mine.css"));
}
