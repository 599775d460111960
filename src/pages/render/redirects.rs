//! Sorts the `[redirects]` setting by the page that each leads away from. A server never sees a `#fragment`,
//! so the redirects from one become a table that the page's script consults.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::site_path;
use crate::base::text::Place;
use crate::pages::resolve::Site;

/// The key is the output path that the redirects lead away from.
pub struct Redirects<'a>(pub BTreeMap<&'a str, FromPage<'a>>);

#[derive(Default)]
pub struct FromPage<'a> {
    /// Where the redirect of the whole page is written, and its URL.
    pub whole: Option<(&'a Place, &'a str)>,
    pub fragments: BTreeMap<&'a str, &'a str>,
}

impl<'a> Redirects<'a> {
    pub fn new(site: &'a Site, report: &Report) -> Self {
        let mut pages: BTreeMap<_, FromPage> = BTreeMap::new();
        for (from, to) in &site.settings.redirects {
            let path = from.value.split('#').next().unwrap_or_default();
            if path.is_empty() || site_path::leaves_root(path) {
                let problem = Diagnostic::error("redirect-invalid", "this names no page inside the output");
                report.add(problem.at(&from.place).hint("write a path such as \"old/index.html\""));
                continue;
            }
            match from.value.split_once('#') {
                Some((path, fragment)) => drop(pages.entry(path).or_default().fragments.insert(fragment, to)),
                None => pages.entry(&from.value).or_default().whole = Some((&from.place, to)),
            }
        }
        Self(pages)
    }

    /// As JSON, for the page at an output path.
    pub fn of_fragments(&self, path: &str) -> Option<String> {
        let fragments = &self.0.get(path).filter(|page| !page.fragments.is_empty())?.fragments;
        serde_json::to_string(fragments).ok()
    }
}
