//! What `serve` answers, and to whom.

use std::net::TcpListener;

use crate::driver::Site;
use crate::preview::{Preview, Reply};

#[test]
fn serves_the_built_page_with_one_script_added_and_leaves_public_alone() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    let served = preview.get("/a.html?x=1").body;
    assert!(!site.has("public"));
    let added = served.strip_prefix(&site.built().lacks(".kaisetsu").html).unwrap();
    assert!(added.starts_with("<script type=\"module\" src=\"/.kaisetsu/main.js"), "{added}");
}

#[test]
fn names_the_type_of_each_file() {
    let types = [
        ("b.html", "text/html; charset=utf-8"),
        ("b.css", "text/css; charset=utf-8"),
        ("b.js", "text/javascript; charset=utf-8"),
        ("b.wasm", "application/wasm"),
        ("b.svg", "image/svg+xml"),
        ("b.PNG", "image/png"),
        ("b", "application/octet-stream"),
    ];
    let site = Site::with_chapter("# A\n");
    for (name, _) in types {
        site.write(&format!("content/{name}"), name);
    }
    let preview = Preview::start(&site);
    for (name, content_type) in types {
        let reply = preview.get(&format!("/{name}"));
        assert_eq!(reply.header("Content-Type"), Some(content_type));
        assert_eq!(reply.header("Content-Length"), Some(&*reply.body.len().to_string()));
        assert_eq!(reply.body.split('<').next(), Some(name));
    }
}

#[test]
fn finds_folders_and_encoded_names() {
    let site = Site::with_chapter("# A\n");
    site.write("content/解説/index.md", "# Inside\n").write("content/解説/50% a+b.md", "# Half\n");
    let preview = Preview::start(&site);
    let folder = "/%E8%A7%A3%E8%AA%AC";
    assert!(preview.get(&format!("{folder}/")).body.contains("<title>Inside"));
    assert!(preview.get(&format!("{folder}/50%25%20a+b.html")).body.contains("<title>Half"));
    assert_eq!(preview.get(&format!("{folder}?q=1")).header("Location"), Some(&*format!("{folder}/?q=1")));
}

#[test]
fn serves_below_the_path_of_base_url_with_a_404_page_that_works_at_any_depth() {
    let site = Site::with_chapter("# A\n");
    site.write("kaisetsu.toml", "base_url = \"https://example.org/my/book\"\n");
    let preview = Preview::start(&site);
    assert!(preview.url.ends_with("/my/book/\n"));
    assert_eq!(preview.get("/my/book/a.html").status, 200);
    for (asked, proper) in [("/", "/my/book/"), ("/my/book", "/my/book/"), ("/a.html", "/my/book/a.html")] {
        assert_eq!(preview.get(asked).header("Location"), Some(proper));
    }
    let missing = preview.get("/my/book/no/such/page.html");
    assert_eq!(missing.status, 404);
    let style = missing.body.split("stylesheet\" href=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(preview.get(style).header("Content-Type"), Some("text/css; charset=utf-8"));
}

#[test]
fn serves_nothing_that_a_build_would_not_publish() {
    let site = Site::with_chapter("# A\n");
    site.write("private.txt", "private").write("../private.txt", "private").write("content/.env", "private");
    let preview = Preview::start(&site);
    let absolute = format!("/{}", site.path("private.txt").display());
    for path in
        ["/private.txt", "/../private.txt", "/%2e%2e%2fprivate.txt", "/..%5cprivate.txt", "/.env", &absolute]
    {
        let reply = preview.get(path);
        assert_eq!((reply.status, reply.body.contains("private")), (404, false), "{path}");
    }
    assert_eq!(preview.get("/.kaisetsu/cache").status, 404);
}

#[cfg(unix)]
#[test]
fn a_published_file_that_becomes_a_link_to_elsewhere_is_no_longer_served() {
    let site = Site::with_chapter("# A\n");
    site.write("content/b.txt", "open").write("../private.txt", "private");
    let preview = Preview::start(&site);
    std::os::unix::fs::symlink(site.path("../private.txt"), site.path("link")).unwrap();
    std::fs::rename(site.path("link"), site.path("content/b.txt")).unwrap();
    preview.comes_to_fail("source-outside-root");
    assert_eq!(preview.get("/b.txt").status, 404);
}

#[test]
fn answers_only_reads_that_name_this_machine() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    let reply = |head| Reply::read(preview.send(head));
    assert_eq!(reply("GET /a.html HTTP/1.1\r\nhost: LocalHost:8080").status, 200);
    assert_eq!(reply("GET /a.html HTTP/1.1\r\nHost: localhost.example.org").status, 403);
    assert_eq!(reply("GET /.kaisetsu/status HTTP/1.1\r\nHost: example.org:3000").status, 403);
    assert_eq!(reply("GET /a.html HTTP/1.0").status, 403);
    assert_eq!(reply("DELETE /a.html HTTP/1.1\r\nHost: localhost").status, 405);
    assert_eq!(reply("hello").status, 400);
    let head = reply("HEAD /a.html HTTP/1.1\r\nHost: localhost");
    assert_eq!((head.status, &*head.body), (200, ""));
}

#[test]
fn idle_and_waiting_connections_hold_up_no_other() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    let serial = &preview.status()["serial"];
    let _idle: Vec<_> = (0..12).map(|_| preview.connect()).collect();
    let waiting: Vec<_> =
        (0..12).map(|_| preview.ask(&format!("/.kaisetsu/status?after={serial}"))).collect();
    assert_eq!(preview.get("/a.html").status, 200);
    site.write("content/a.md", "# B\n");
    for stream in waiting {
        let status: serde_json::Value = serde_json::from_str(&Reply::read(stream).body).unwrap();
        assert_ne!(&status["serial"], serial);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn opens_the_browser_at_the_url_or_says_that_it_cannot() {
    use std::os::unix::fs::PermissionsExt;

    let site = Site::with_chapter("# A\n");
    let start = || {
        let mut command = site.command("serve --port 0 --open");
        command.env("PATH", site.path("bin"));
        Preview::run(&site, command)
    };
    let preview = start();
    preview.until("it warns", || preview.terminal().contains("cannot open a browser"));
    assert_eq!(preview.get("/a.html").status, 200);

    site.write("opened", "").write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(site.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let preview = start();
    preview.until("it opens", || site.read("opened") == preview.url);
}

#[test]
fn names_a_busy_port() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let said = Site::with_chapter("# A\n").fails(&format!("serve --port {port}"));
    said.says(&[&format!("port {port} is in use"), "--port 0"]);
}

#[test]
fn refuses_a_folder_without_a_site_and_writes_nothing_there() {
    let site = Site::empty();
    site.fails("serve --port 0").says(&["kaisetsu init"]);
    assert!(site.files("").is_empty());
}

#[test]
fn sends_the_range_that_a_player_asks_for() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(site.write("content/clip.mp4", "0123456789"));
    for (range, status, content_range, body) in [
        ("2-4", 206, Some("bytes 2-4/10"), "234"),
        ("7-", 206, Some("bytes 7-9/10"), "789"),
        ("-2", 206, Some("bytes 8-9/10"), "89"),
        ("8-99", 206, Some("bytes 8-9/10"), "89"),
        ("10-", 416, Some("bytes */10"), ""),
        ("4-2", 200, None, "0123456789"),
        ("0-1,4-5", 200, None, "0123456789"),
    ] {
        let reply = Reply::read(
            preview.send(&format!("GET /clip.mp4 HTTP/1.1\r\nHost: localhost\r\nRange: bytes={range}")),
        );
        assert_eq!(
            (reply.status, reply.header("Content-Range"), &*reply.body),
            (status, content_range, body)
        );
        assert_eq!(reply.header("Accept-Ranges"), Some("bytes"));
    }
}

#[test]
fn an_open_page_follows_its_chapter_to_a_new_name_in_its_own_language() {
    let text = "# The loop\n\nIt goes round.\n\nAnd round.\n";
    let site = Site::with_chapter(text);
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n").write("content/index.md", "# Home\n");
    let preview = Preview::start(&site);
    for page in ["/a.html", "/ja/a.html"] {
        preview.get(page);
    }
    site.remove("content/a.md").write("content/other.md", "# Another\n\nIt stops.\n");
    preview
        .until("gone", || preview.get("/other.html").status == 200 && preview.get("/a.html").status == 404);
    site.write("content/x/b.md", text);
    preview.until("followed", || preview.get("/a.html").header("Location") == Some("/x/b.html"));
    assert_eq!(preview.get("/ja/a.html").header("Location"), Some("/ja/x/b.html"));
}

#[test]
fn the_browsers_errors_name_the_sites_folder_as_the_terminal_does() {
    let site = Site::empty();
    site.write("tour/content/a.md", "```excerpt gone.js\n```\n");
    Preview::run(&site, site.command("serve tour --port 0")).comes_to_fail("tour/content/a.md:1");
}
