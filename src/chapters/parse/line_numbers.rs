//! Parses line numbers as people type them. Takes `10-24,30`, `5-` or `１〜３`, and returns `WrittenRange`s.

use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;
use crate::sources::excerpt::WrittenRange;

const DASHES: [char; 8] = ['-', '‐', '–', '−', '－', 'ー', '〜', '～'];

/// A whole number from 1 up, in ordinary or full-width digits.
pub fn number(text: &str) -> Option<usize> {
    let digits: String = text.trim().nfkc().collect();
    let number: u32 = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())??;
    (number > 0).then_some(number as usize)
}

/// Reads the file's own bytes at `place`, so that `pin` can later rewrite each range alone.
pub fn parse_ranges(place: &Place) -> Result<Vec<WrittenRange>, Diagnostic> {
    let list = &place.text.body[place.span.clone()];
    let ranges = list.split([',', '，', '、']).map(str::trim).map(|text| {
        let start = place.span.start + (text.as_ptr().addr() - list.as_ptr().addr());
        parse_range(text, place.text.place(start..start + text.len()))
    });
    ranges.collect()
}

fn parse_range(text: &str, place: Place) -> Result<WrittenRange, Diagnostic> {
    let problem = |message: String| {
        let hint = "lines count from 1: write them like 10-24,30, with no spaces";
        Diagnostic::error("lines-invalid", message).at(&place).hint(hint)
    };
    let invalid = || problem(format!("`{}` is not a line number or a range", shorten(text)));
    let ends = text.split_once(DASHES);
    let end =
        |text: &str| if text.is_empty() { Ok(None) } else { number(text).map(Some).ok_or_else(invalid) };
    let (first, last) = ends.unwrap_or((text, text));
    match (end(first)?, end(last)?) {
        (None, None) => Err(invalid()),
        (Some(first), Some(last)) if first > last => {
            Err(problem(format!("the range `{text}` runs backwards")))
        }
        (first, last) => {
            let (separator, is_single) = ("-".into(), ends.is_none());
            Ok(WrittenRange { first, last, separator, is_single, may_overrun: false, place })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::Text;

    fn read(text: &str) -> Result<String, Diagnostic> {
        let ranges = parse_ranges(&Text::new("a.md", text).place(0..text.len()))?;
        Ok(ranges.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
    }

    #[test]
    fn full_width_digits_and_dashes_mean_the_same() {
        assert_eq!(read("１０〜２４、30, 5-").unwrap(), "10-24,30,5-");
    }

    #[test]
    fn zero_backwards_and_huge_ranges_are_refused() {
        for text in ["0", "4-2", "-", "", "1,,2", "1-2-3", "+1", "99999999999999999999"] {
            assert_eq!(read(text).unwrap_err().code, "lines-invalid", "{text}");
        }
    }
}
