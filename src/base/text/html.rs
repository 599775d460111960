//! Takes HTML, and returns its tags and text in order. Comments are left out.
//!
//! All reading of HTML goes through here, since the tokenizer is slow to compile, and is compiled again for each use.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub enum Token {
    Start(Tag),
    /// An end tag's name, and the offset at which it starts.
    End(String, usize),
    /// With its character references spelled out. The content of a `<script>` or `<style>` is text too.
    Text(String),
}

/// A start tag. Names are in lower case.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub is_self_closing: bool,
    /// The offset after its `>`.
    pub end: usize,
}

pub struct Attribute {
    pub name: String,
    pub value: String,
    /// The offset after its name.
    pub name_end: usize,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &*attribute.value)
    }
}

pub fn tokens(html: &str) -> Vec<Token> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut tag = Tag::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => tag = Tag { name: text(name), ..Tag::default() },
            CallbackEvent::AttributeName { name } => {
                tag.attributes.push(Attribute { name: text(name), value: String::new(), name_end: span.end });
            }
            CallbackEvent::AttributeValue { value } => tag.attributes.last_mut()?.value = text(value),
            CallbackEvent::CloseStartTag { self_closing } => {
                (tag.is_self_closing, tag.end) = (self_closing, span.end);
                return Some(Token::Start(std::mem::take(&mut tag)));
            }
            CallbackEvent::EndTag { name } => return Some(Token::End(text(name), span.start)),
            CallbackEvent::String { value } => return Some(Token::Text(text(value))),
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().collect()
}
