//! A book's fences. One that holds an include alone becomes an excerpt; others lose their hidden lines.

use std::collections::HashMap;

use pulldown_cmark::Options;

use super::includes::Excerpts;
use crate::diagnostic::Report;
use crate::excerpt::{ExcerptBlock, Hiding, Request, Selector};
use crate::parse::{Block, Dialect, RawFence, ordinary_fence};

pub struct BookDialect {
    pub excerpts: Excerpts,
    pub extensions: Options,
    pub hidden_prefixes: HashMap<String, String>,
}

impl Dialect for BookDialect {
    fn extensions(&self) -> Options {
        self.extensions
    }

    fn opens_with_any_heading(&self) -> bool {
        true
    }

    fn published_ids(&self, markdown: &str, options: Options) -> Vec<(usize, String)> {
        super::ids::published_ids(markdown, options)
    }

    fn fence(&self, raw: &RawFence, report: &Report) -> Block {
        let mut fence = ordinary_fence(raw, report);
        let hiding = self.hiding(raw);
        let body = raw.body.as_str();
        let place = raw.body.place(body.len() - body.trim_start().len()..body.trim_end().len());
        if let Some(include) = self.excerpts.get(&(place.text.name.clone(), place.span.start)) {
            let selector = Selector { scope: include.scope.clone(), ..Selector::default() };
            let block = ExcerptBlock::new(Request { place, path: include.path.clone(), selector });
            let language = (!fence.word.is_empty()).then_some(fence.language);
            return Block::Excerpt(Box::new(ExcerptBlock { title: fence.title, language, hiding, ..block }));
        }
        if let Some(hiding) = hiding {
            let is_escaped = |line: &str| hiding.is_whole_word && line.trim_start().starts_with("##");
            let shown = body.split_inclusive('\n').filter(|line| !hiding.hides(line));
            fence.code = shown
                .map(|line| if is_escaped(line) { line.replacen('#', "", 1) } else { line.into() })
                .collect();
        }
        Block::Code(fence)
    }
}

impl BookDialect {
    fn hiding(&self, raw: &RawFence) -> Option<Hiding> {
        if raw.word() == "rust" {
            return Some(Hiding { prefix: "#".into(), is_whole_word: true });
        }
        let own = raw.info.as_str().split([' ', '\t', ',']).find_map(|word| word.strip_prefix("hidelines="));
        let prefix = own.or(self.hidden_prefixes.get(raw.word()).map(String::as_str))?;
        Some(Hiding { prefix: prefix.into(), is_whole_word: false })
    }
}
