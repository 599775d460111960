//! Takes what a command printed, and returns it as a reader would have seen it.

/// As a terminal would leave the line: without colours, and with only the last of a progress bar's states.
pub fn clean(line: &str) -> String {
    let last = line.trim_end().rsplit('\r').next().unwrap_or_default();
    anstream::adapter::strip_str(last).to_string().trim_end().into()
}
