//! Finds a commit. Takes a name such as `v0.3` or `:/Add the paddle`, and returns the one commit that it
//! means, or an error with the candidates.

use std::sync::Arc;

use super::{Commit, History};
use crate::base::diagnostic::{Diagnostic, nearest, shorten, suggest};
use crate::base::disk::{Git, Listed};
use crate::base::{limits, site_path};

const MOST_LISTED: usize = 10;
/// How many of the newest subjects are searched for a suggestion, when none matches.
const MOST_COMPARED: usize = 2_000;

impl History {
    pub(super) fn by_name(&self, name: &str) -> Result<Arc<Commit>, Diagnostic> {
        // Git would read `a:b` as a path, so a colon is refused. A clone made for CI has other branches only
        // as `origin/NAME`.
        let spellings = [format!("{name}^{{commit}}"), format!("refs/remotes/origin/{name}^{{commit}}")];
        let read = |spelling: &String| self.git.object(spelling, limits::TEXT_BYTES);
        let found = spellings.iter().filter(|_| !name.contains(':')).find_map(read);
        let commit = found.and_then(|object| parse(object.hash, &object.content?, &self.git));
        commit.map(Arc::new).ok_or_else(|| {
            let names = self.git.names();
            let hint = match name.len() >= 4 && name.bytes().all(|it| it.is_ascii_hexdigit()) {
                true => "a rebase changes hashes; name the commit by its subject, as in `at=\":/Add the paddle\"`",
                false => "write a tag, a branch, a hash, or `:/` and the start of a subject; `git fetch --tags` brings what others pushed",
            };
            let hint = suggest(nearest(name, names.iter().map(String::as_str)), hint);
            self.lacks(format!("there is no revision `{}` in this repository", shorten(name)), &hint)
        })
    }

    /// The hash of the one commit whose subject starts so. A final `$` means that the subject ends there.
    pub(super) fn by_subject(&self, start: &str) -> Result<String, Diagnostic> {
        let list = || self.git.history(&self.by_name(&self.tip)?.hash, None, false);
        let all = self.subjects.get_or_init(list).as_ref().map_err(Diagnostic::clone)?;
        let wanted = site_path::composed(start);
        let starts_so = |it: &&Listed| format!("{}$", site_path::composed(&it.subject)).starts_with(&wanted);
        let matching: Vec<_> = all.iter().filter(starts_so).collect();
        let describe = |it: &Listed| format!("{} {}", &it.hash[..10], shorten(&it.subject));
        let (start, tip) = (shorten(start), shorten(&self.tip));
        match matching[..] {
            [only] => Ok(only.hash.clone()),
            [] => {
                let likeness = |it: &Listed| {
                    strsim::sorensen_dice(&start.to_lowercase(), &shorten(&it.subject).to_lowercase())
                };
                let mut similar: Vec<_> =
                    all.iter().take(MOST_COMPARED).map(|it| (likeness(it), it)).collect();
                similar.sort_by(|a, b| b.0.total_cmp(&a.0));
                let message = format!("no subject starts `{start}` in the history of `{tip}`");
                let hint = "copy the start of the subject exactly; if the commit is on another branch, set `history` to that";
                let detail = similar.iter().take(5).map(|(_, it)| format!("nearest: {}", describe(it)));
                Err(self.lacks(message, hint).detail(detail))
            }
            _ => {
                let message =
                    format!("{} commits of `{tip}` have a subject that starts `{start}`", matching.len());
                Err(Diagnostic::error("revision-ambiguous", message)
                    .detail(matching.iter().take(MOST_LISTED).map(|it| describe(it)))
                    .hint("write more of the subject, or end it with `$` to mean the whole subject; or name the commit by a tag"))
            }
        }
    }
}

/// A commit is lines of headers, an empty line, and its message.
fn parse(hash: String, content: &[u8], git: &Git) -> Option<Commit> {
    let text = String::from_utf8_lossy(content);
    let (headers, message) = text.split_once("\n\n").unwrap_or((&text, ""));
    let header =
        |name, index| headers.lines().filter_map(|line| line.strip_prefix(name)).nth(index).map(String::from);
    let subject: Vec<_> = message.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    // A message in another encoding than UTF-8 has this header, and git knows how to convert it.
    let subject =
        header("encoding ", 0).and_then(|_| git.subject(&hash)).unwrap_or_else(|| subject.join(" "));
    let (parent, merged) = (header("parent ", 0), header("parent ", 1));
    Some(Commit { hash, subject, tree: header("tree ", 0)?, parent, merged })
}
