//! Answers a request with a file of the last good build, or with one of the preview's own.

use std::io::Read;
use std::time::Duration;

use super::http::{Body, Request, Response};
use super::{Latest, Snapshot};
use crate::base::site_path;

const OK: &str = "200 OK";
const NOT_FOUND: &str = "404 Not Found";
/// How long a request for the status is held open. The limit also frees the thread of a page that has closed.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn answer(request: &Request, latest: &Latest) -> Response {
    if !is_this_machine(request.host) {
        return Response::text("403 Forbidden", "Open this preview at 127.0.0.1 or localhost.");
    }
    let own = |text: &str| Response::new(OK, &content_type(request.path), Body::Bytes(text.into()));
    // No site can publish a path that starts with `.kaisetsu`.
    match request.path {
        "/.kaisetsu/main.js" => own(include_str!("page/main.js")),
        "/.kaisetsu/place.js" => own(include_str!("page/place.js")),
        "/.kaisetsu/errors.js" => own(include_str!("page/errors.js")),
        "/.kaisetsu/errors.css" => own(include_str!("page/errors.css")),
        "/.kaisetsu/status" => {
            let known = request.query.and_then(|query| query.strip_prefix("after=")?.parse().ok());
            Response::new(OK, "application/json", Body::Bytes(latest.status(known, PATIENCE)))
        }
        _ => from_site(request, latest),
    }
}

/// Another web site could point a name of its own at 127.0.0.1, and so read the preview. Any port will do,
/// because a forwarded one may differ from ours.
fn is_this_machine(host: &str) -> bool {
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

fn from_site(request: &Request, latest: &Latest) -> Response {
    let address = site_path::decode(request.path);
    let Some((site, revision)) = latest.site(|draft| file_at(&address, draft).is_some()) else {
        return page("503 Service Unavailable", include_bytes!("page/unbuilt.html").into(), None);
    };
    let found = file_at(&address, &site);
    found.iter().filter(|path| path.ends_with(".html")).for_each(|page| latest.note_open_page(page));
    let renamed = latest.renamed(&with_index(&address), &site).filter(|_| found.is_none());
    let file = |status, path: &str| {
        let content_type = content_type(path);
        Some(match site.body(path)? {
            body if !content_type.starts_with("text/html") => Response::new(status, &content_type, body),
            Body::Bytes(html) => page(status, html, Some(revision)),
            Body::File(mut file) => {
                let mut html = Vec::new();
                file.read_to_end(&mut html).ok()?;
                page(status, html, Some(revision))
            }
        })
    };
    let redirect = |path: String| {
        let query = request.query.map(|query| format!("?{query}")).unwrap_or_default();
        Response::text("302 Found", "").with_header("Location", site_path::encode(&path) + &query)
    };
    found
        .and_then(|path| file(OK, &path))
        .or_else(|| renamed.map(|path| redirect(site.base.clone() + &path)))
        .or_else(|| proper_address(&address, &site).map(redirect))
        .or_else(|| file(NOT_FOUND, "404.html"))
        .unwrap_or_else(|| Response::text(NOT_FOUND, "There is no such file in this site."))
}

fn file_at(address: &str, site: &Snapshot) -> Option<String> {
    address.strip_prefix(&site.base).map(with_index).filter(|path| site.has(path))
}

/// For an address that lacks the site's base, or a folder's closing `/`, which relative URLs depend on.
fn proper_address(asked: &str, site: &Snapshot) -> Option<String> {
    let with_base = format!("{}{}", site.base, asked.strip_prefix('/')?);
    [format!("{asked}/"), with_base].into_iter().find(|it| it != asked && file_at(it, site).is_some())
}

fn with_index(path: &str) -> String {
    format!("{path}{}", if site_path::file_name(path).is_empty() { "index.html" } else { "" })
}

/// A browser moves what follows `</html>` into the body, so the page itself needs no editing.
fn page(status: &'static str, mut html: Vec<u8>, revision: Option<u64>) -> Response {
    let revision = revision.map(|number| number.to_string()).unwrap_or_default();
    let script = format!("<script type=\"module\" src=\"/.kaisetsu/main.js?revision={revision}\"></script>");
    html.extend(script.bytes());
    Response::new(status, "text/html; charset=utf-8", Body::Bytes(html))
}

fn content_type(path: &str) -> String {
    let guess = mime_guess::from_path(path).first_or_octet_stream();
    format!("{guess}{}", if guess.type_() == mime_guess::mime::TEXT { "; charset=utf-8" } else { "" })
}
