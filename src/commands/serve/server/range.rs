//! Reads a request's `Range` header. Takes it and a file's length, and returns the bytes to send.

use std::ops::Range;

pub enum ByteRange {
    Whole,
    /// Never empty.
    Bytes(Range<u64>),
    PastTheEnd,
}

/// A server may ignore the header. This one does for several ranges at once, and for any that it cannot read.
pub fn part(header: &str, length: u64) -> ByteRange {
    let Some((first, last)) = header.strip_prefix("bytes=").and_then(|range| range.trim().split_once('-'))
    else {
        return ByteRange::Whole;
    };
    let bytes = match (first.parse::<u64>(), last.parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last => first..last.saturating_add(1).min(length),
        (Ok(first), _) if last.is_empty() => first..length,
        (_, Ok(count)) if first.is_empty() => length.saturating_sub(count)..length,
        _ => return ByteRange::Whole,
    };
    if bytes.is_empty() { ByteRange::PastTheEnd } else { ByteRange::Bytes(bytes) }
}
