//! The parts of `URL`, `TextEncoder` and `TextDecoder` that follow a long standard. Takes a question from
//! `runtime/web/` as JSON, and answers it with a crate that follows the same standard as browsers do.

use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Url, form_urlencoded, quirks};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Encode([String; 1]),
    /// A label, such as `latin1`.
    Encoding([String; 1]),
    /// An encoding, the bytes, whether to keep a byte order mark, and whether the bytes end here.
    Decode(String, Vec<u8>, bool, bool),
    /// A URL, and the one that it is relative to.
    ReadUrl(String, Option<String>),
    /// A URL, one of its parts, and the new value.
    SetInUrl(String, String, String),
    ReadQuery([String; 1]),
    WriteQuery(String, Vec<(String, String)>),
}

pub fn answer(question: &str) -> String {
    serde_json::from_str(question).ok().and_then(answer_to).unwrap_or_default().to_string()
}

fn answer_to(question: Question) -> Option<Value> {
    Some(match question {
        Question::Encode([text]) => json!(text.as_bytes()),
        Question::Encoding([label]) => {
            json!(Encoding::for_label_no_replacement(label.as_bytes())?.name().to_lowercase())
        }
        Question::Decode(label, bytes, keeps_mark, is_last) => {
            let encoding = Encoding::for_label(label.as_bytes())?;
            let mut decoder = match keeps_mark {
                true => encoding.new_decoder_without_bom_handling(),
                false => encoding.new_decoder_with_bom_removal(),
            };
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
            let (.., is_malformed) = decoder.decode_to_string(&bytes, &mut text, is_last);
            json!([text, is_malformed])
        }
        Question::ReadUrl(text, base) => {
            let base = base.as_deref().map(Url::parse).transpose().ok()?;
            parts(&Url::options().base_url(base.as_ref()).parse(&text).ok()?)
        }
        Question::SetInUrl(url, part, value) => {
            let mut url = Url::parse(&url).ok()?;
            // A browser ignores a value that does not fit, too.
            match &*part {
                "href" => drop(quirks::set_href(&mut url, &value)),
                "protocol" => drop(quirks::set_protocol(&mut url, &value)),
                "username" => drop(quirks::set_username(&mut url, &value)),
                "password" => drop(quirks::set_password(&mut url, &value)),
                "host" => drop(quirks::set_host(&mut url, &value)),
                "hostname" => drop(quirks::set_hostname(&mut url, &value)),
                "port" => drop(quirks::set_port(&mut url, &value)),
                "pathname" => quirks::set_pathname(&mut url, &value),
                "search" => quirks::set_search(&mut url, &value),
                "hash" => quirks::set_hash(&mut url, &value),
                _ => {}
            }
            parts(&url)
        }
        Question::ReadQuery([text]) => json!(form_urlencoded::parse(text.as_bytes()).collect::<Vec<_>>()),
        Question::WriteQuery(start, pairs) => {
            json!(form_urlencoded::Serializer::new(start).extend_pairs(pairs).finish())
        }
    })
}

fn parts(url: &Url) -> Value {
    json!({
        "href": quirks::href(url),
        "origin": quirks::origin(url),
        "protocol": quirks::protocol(url),
        "username": quirks::username(url),
        "password": quirks::password(url),
        "host": quirks::host(url),
        "hostname": quirks::hostname(url),
        "port": quirks::port(url),
        "pathname": quirks::pathname(url),
        "search": quirks::search(url),
        "hash": quirks::hash(url),
    })
}
