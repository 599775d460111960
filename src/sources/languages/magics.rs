//! Takes the code of a notebook, and returns it as plain Python, with every line and byte in its place.

/// Overwrites each of IPython's own lines, such as `%matplotlib inline` and `!ls`, with a statement that does
/// nothing.
pub fn without_magics(code: &str) -> String {
    let mask = |line: &str| {
        let command = line.trim_start();
        let name = command.strip_prefix(['%', '!']).map(|rest| rest.trim_start_matches('%'));
        // A line of a long expression may start with an operator: `% 7` or `!= 0`.
        match name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic())) {
            true => format!("{}0{}", &line[..line.len() - command.len()], " ".repeat(command.len() - 1)),
            false => line.into(),
        }
    };
    code.split('\n').map(mask).collect::<Vec<_>>().join("\n")
}
