//! Looks up a git submodule. Takes its folder, and returns the web address of its repository and the commit
//! that it is at.

use std::path::Path;

use crate::base::disk::git;
use crate::base::site_path;

#[derive(Clone, Debug)]
pub struct Submodule {
    pub url: String,
    pub commit: String,
}

impl Submodule {
    /// `parent` is the top of the repository around it. `None` if git does not know the folder as a
    /// submodule, or if it has no address on the web.
    pub fn at(folder: &Path, parent: &Path, parent_url: &str) -> Option<Self> {
        let path = site_path::relative_name(folder, parent);
        let settings = git::ask(parent, &["config", "--file", ".gitmodules", "--null", "--list"])?;
        let settings = || settings.split('\0').filter_map(|setting| setting.split_once('\n'));
        let name = settings().find_map(|(key, value)| key.strip_suffix(".path").filter(|_| value == path))?;
        let (_, url) = settings().find(|(key, _)| key.strip_suffix(".url") == Some(name))?;
        let commit = git::ask(folder, &["rev-parse", "HEAD"])?.trim().into();
        Some(Self { url: web_url(url, parent_url)?, commit })
    }
}

/// The page of a repository that git clones from `url`. It leaves out any user name or password.
fn web_url(url: &str, parent_url: &str) -> Option<String> {
    let url = url.trim_end_matches('/').trim_end_matches(".git");
    if url.starts_with("../") || url.starts_with("./") {
        let (scheme, parent) = parent_url.split_once("://")?;
        return Some(format!("{scheme}://{}", site_path::join(parent, url)));
    }
    let (scheme, (server, path)) = match url.split_once("://") {
        Some((scheme, rest)) => (scheme, rest.split_once('/')?),
        // Such as `git@example.org:me/game`.
        None => {
            ("ssh", url.split_once(':').filter(|(server, _)| server.contains('.') && !server.contains('/'))?)
        }
    };
    let server = server.rsplit('@').next()?;
    match scheme {
        "http" | "https" => Some(format!("{scheme}://{server}/{path}")),
        "ssh" | "git" => Some(format!("https://{}/{path}", server.split(':').next()?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_clone_leads_to_the_same_page() {
        for url in [
            "https://me:secret@example.org/o/lib.git",
            "git@example.org:o/lib.git",
            "ssh://git@example.org:2222/o/lib",
            "../lib.git",
        ] {
            let page = web_url(url, "https://example.org/o/r").unwrap();
            assert_eq!(page, "https://example.org/o/lib", "{url}");
        }
        for url in ["/home/me/lib", "file:///home/me/lib", "C:/lib"] {
            assert_eq!(web_url(url, "https://example.org/o/r"), None, "{url}");
        }
    }
}
