//! Applies the `accent` setting. Takes the colour, and returns CSS in which it is darkened for light paper
//! and lightened for dark paper, just enough that links stay readable.

type Colour = [u8; 3];

/// WCAG 2.1 AA, for text.
const CONTRAST: f64 = 4.5;
/// The backgrounds in `tokens.css` that give the least contrast: `--mark` in each scheme.
const LIGHT_BACKGROUND: Colour = [0xfb, 0xeb, 0xb9];
const DARK_BACKGROUND: Colour = [0x3d, 0x37, 0x20];

pub fn css(accent: Colour) -> String {
    let [light, dark] = [readable(accent, LIGHT_BACKGROUND, 0), readable(accent, DARK_BACKGROUND, 255)]
        .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    format!(":root {{\n  --accent: var(--if-light, {light}) var(--if-dark, {dark});\n}}\n")
}

/// The first colour on the way from `colour` to black or white that stands out from `background`.
fn readable(colour: Colour, background: Colour, towards: u8) -> Colour {
    let mix = |percent: u32| {
        colour.map(|part| ((u32::from(part) * (100 - percent) + u32::from(towards) * percent) / 100) as u8)
    };
    (0..100).map(mix).find(|mixed| contrast(*mixed, background) >= CONTRAST).unwrap_or([towards; 3])
}

fn contrast(a: Colour, b: Colour) -> f64 {
    let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
    a.max(b) / a.min(b)
}

fn luminance(colour: Colour) -> f64 {
    let [red, green, blue] = colour.map(|part| match f64::from(part) / 255.0 {
        dim @ ..=0.04045 => dim / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The light and the dark value of a custom property.
    fn token(css: &str, name: &str) -> [Colour; 2] {
        let (_, value) = css.split_once(&format!("--{name}: ")).unwrap();
        ["--if-light, #", "--if-dark, #"].map(|switch| {
            let (_, hex) = value.split_once(switch).unwrap();
            [0, 2, 4].map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
        })
    }

    #[track_caller]
    fn assert_readable(css: &str, name: &str, backgrounds: &[&str]) {
        for background in backgrounds {
            let behind = token(include_str!("../../../../static/css/tokens.css"), background);
            for (colour, behind) in token(css, name).into_iter().zip(behind) {
                assert!(
                    contrast(colour, behind) >= CONTRAST,
                    "{name} {colour:x?} on {background} {behind:x?}"
                );
            }
        }
    }

    #[test]
    fn any_accent_is_readable_on_every_background() {
        let parts = [0, 60, 128, 200, 255];
        for index in 0..125 {
            let accent = [parts[index / 25], parts[index / 5 % 5], parts[index % 5]];
            assert_readable(&css(accent), "accent", &["paper", "panel", "code-paper", "mark"]);
        }
    }

    #[test]
    fn an_accent_that_is_readable_already_is_kept() {
        assert_eq!(token(&css([0x80, 0x10, 0x40]), "accent")[0], [0x80, 0x10, 0x40]);
    }

    #[test]
    fn every_colour_of_code_is_readable_on_every_kind_of_line() {
        let tokens = include_str!("../../../../static/css/tokens.css");
        let syntax =
            ["keyword", "string", "comment", "literal", "function", "type"].map(|it| format!("code-{it}"));
        for name in syntax.iter().map(String::as_str).chain(["ink", "ink-soft", "accent"]) {
            assert_readable(tokens, name, &["code-paper", "mark", "lit", "added", "removed"]);
        }
    }
}
