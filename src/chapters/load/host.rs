//! How each kind of git host spells its addresses. Takes a file, its revision and its lines, and returns a
//! URL.

use crate::base::site_path;
use crate::base::text::LineRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// GitLab takes the same addresses.
    GitHub,
    /// Also Forgejo, which Codeberg runs.
    Gitea,
    Bitbucket,
    Sourcehut,
}

/// The values of the setting `repository_host`.
pub const HOSTS: [(&str, Host); 7] = [
    ("github", Host::GitHub),
    ("gitlab", Host::GitHub),
    ("gitea", Host::Gitea),
    ("forgejo", Host::Gitea),
    ("codeberg", Host::Gitea),
    ("bitbucket", Host::Bitbucket),
    ("sourcehut", Host::Sourcehut),
];

#[derive(Clone, Copy)]
pub enum Revision<'a> {
    Branch(&'a str),
    Commit(&'a str),
}

/// `git.sr.ht` for `https://git.sr.ht/~me/game`.
pub fn domain(url: &str) -> String {
    url.split('/').nth(2).unwrap_or_default().to_lowercase()
}

impl Host {
    pub fn named(name: &str) -> Option<Self> {
        HOSTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, host)| *host)
    }

    /// By the domain, such as `codeberg.org` or `gitea.example.org`. Any other is taken to be like GitHub.
    pub fn of(url: &str) -> Self {
        match domain(url).trim_start_matches("www.") {
            "git.sr.ht" | "sr.ht" => Self::Sourcehut,
            domain => domain.split('.').next().and_then(Self::named).unwrap_or(Self::GitHub),
        }
    }

    /// `path` starts at the top of the repository at `url`.
    pub fn file_url(self, url: &str, revision: Revision, path: &str, lines: Option<LineRange>) -> String {
        let (kind, name) = match revision {
            Revision::Branch(name) => ("branch", site_path::encode(name)),
            Revision::Commit(hash) => ("commit", hash.into()),
        };
        // Hosts show Markdown rendered, without line numbers, unless asked.
        let plain = |query: &'static str| if site_path::is_markdown(path) { query } else { "" };
        // A notebook's lines are those of its cells, which no host numbers.
        let lines = lines.filter(|_| !site_path::is_notebook(path));
        let path = site_path::encode(path);
        let (file, before, between) = match self {
            Self::GitHub => (format!("blob/{name}/{path}{}", plain("?plain=1")), "L", "-L"),
            // An mdBook book may name no branch. Gitea takes `HEAD` only without the `branch/` before it.
            Self::Gitea if name == "HEAD" => {
                (format!("src/HEAD/{path}{}", plain("?display=source")), "L", "-L")
            }
            Self::Gitea => (format!("src/{kind}/{name}/{path}{}", plain("?display=source")), "L", "-L"),
            Self::Bitbucket if site_path::is_markdown(&path) => {
                (format!("annotate/{name}/{path}"), "lines-", ":")
            }
            Self::Bitbucket => (format!("src/{name}/{path}"), "lines-", ":"),
            Self::Sourcehut => (format!("tree/{name}/item/{path}{}", plain("?view-source")), "L", "-"),
        };
        match lines {
            None => format!("{url}/{file}"),
            Some(LineRange { first, last }) if first == last => format!("{url}/{file}#{before}{first}"),
            Some(LineRange { first, last }) => format!("{url}/{file}#{before}{first}{between}{last}"),
        }
    }

    /// `None` for sourcehut, which has no editor.
    pub fn edit_url(self, url: &str, branch: &str, path: &str) -> Option<String> {
        let (branch, path) = (site_path::encode(branch), site_path::encode(path));
        match self {
            Self::GitHub => Some(format!("{url}/edit/{branch}/{path}")),
            Self::Gitea => Some(format!("{url}/_edit/{branch}/{path}")),
            Self::Bitbucket => Some(format!("{url}/src/{branch}/{path}?mode=edit")),
            Self::Sourcehut => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_host_shows_lines_at_a_commit() {
        for (url, expected) in [
            ("https://github.com/o/r", "blob/abc/a%20b.py#L2-L5"),
            ("https://codeberg.org/o/r", "src/commit/abc/a%20b.py#L2-L5"),
            ("https://bitbucket.org/o/r", "src/abc/a%20b.py#lines-2:5"),
            ("https://git.sr.ht/~o/r", "tree/abc/item/a%20b.py#L2-5"),
        ] {
            let link =
                Host::of(url).file_url(url, Revision::Commit("abc"), "a b.py", Some(LineRange::new(2, 5)));
            assert_eq!(link, format!("{url}/{expected}"));
        }
    }
}
