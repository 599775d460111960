//! Writes a figure's fields and buttons. They are disabled until the script has started, since they could do nothing
//! before that.

use super::html::{measured, put, when};
use super::slider::Slider;
use crate::model::{Calculator, Input, InputKind, Words};
use crate::number;
use crate::prelude::*;

pub fn live(html: &mut String, calculator: &Calculator, figure_id: &str, words: &Words) {
    if calculator.inputs.is_empty() {
        return;
    }
    if calculator.extras.has_race {
        put!(html, "<div class='calc-row calc-race'>");
        button(html, "race", words.get("race"));
        button(html, "slow-motion", words.get("slow_motion"));
        put!(html, "<input type='range' data-race-time min='0' max='1' step='0.005' value='1'");
        put!(html, " aria-label='{}' autocomplete='off' disabled></div>", words.get("race_time"));
    }
    if calculator.extras.records == Some(true) {
        put!(html, "<div class='calc-row'>");
        button(html, "record", words.get("record"));
        put!(html, "<span class='calc-status' role='status' data-record-status");
        put!(html, " data-stop='{}' data-recording='{}'", words.get("stop"), words.get("record_hint"));
        put!(html, " data-recorded='{}'></span></div>", words.get("recorded"));
    }
    put!(html, "<div class='calc-fields'>");
    for (index, input) in calculator.inputs.iter().enumerate() {
        field(html, input, &format!("{figure_id}.{index}"), words);
    }
    put!(html, "</div>");
    if !calculator.presets.is_empty() {
        put!(html, "<div class='calc-row calc-presets' role='group' aria-label='{}'>", words.get("presets"));
        put!(html, "<span aria-hidden='true'>{}</span>", words.get("presets"));
        calculator.presets.iter().for_each(|preset| button(html, "preset", &preset.label));
        put!(html, "</div>");
    }
    put!(html, "<noscript><p class='calc-notice'>{}</p></noscript>", words.get("no_script"));
    put!(html, "<p class='calc-notice' role='alert' data-failure='{}'></p>", words.get("failed"));
}

pub fn actions(html: &mut String, calculator: &Calculator, words: &Words) {
    if calculator.inputs.is_empty() {
        return;
    }
    put!(html, "<div class='calc-row calc-actions'><span class='calc-status' role='status' data-link-status");
    put!(
        html,
        " data-copied='{}' data-not-copied='{}'></span>",
        words.get("copied"),
        words.get("in_address_bar")
    );
    button(html, "link", words.get("copy_link"));
    button(html, "reset", words.get("reset"));
    put!(html, "</div>");
}

fn button(html: &mut String, action: &str, label: &str) {
    put!(html, "<button type='button' data-action='{}' disabled>{}</button>", action, label);
}

fn field(html: &mut String, input: &Input, id: &str, words: &Words) {
    let text = input.text(&input.default);
    let (class, tag) = match &input.kind {
        InputKind::Number(_) => ("", "input"),
        InputKind::Choice(_) => (" calc-choice", "select"),
        InputKind::Switch => (" calc-switch", "input"),
        InputKind::Text { is_multiline: true, .. } => (" calc-text", "textarea"),
        InputKind::Text { .. } | InputKind::List(_) => (" calc-text", "input"),
    };
    put!(html, "<div class='calc-field{}'><label for='{}'>{}", class, id, input.label);
    if let InputKind::Number(range) = &input.kind
        && !range.unit.is_empty()
    {
        put!(html, "<span class='visually-hidden'> ({})</span>", range.unit);
    }
    put!(html, "</label><span class='calc-entry'><{} id='{}' name='{}' disabled", tag, id, input.name);
    put!(html, " aria-describedby='{}.message'", id);
    match &input.kind {
        InputKind::Number(range) => {
            // `type="number"` would swallow full-width digits, and a phone's decimal pad has no minus.
            let keyboard = if range.min < 0.0 { "text" } else { "decimal" };
            put!(html, " type='text' inputmode='{}' autocomplete='off' value='{}'>", keyboard, text);
            put!(html, "<span class='calc-unit' aria-hidden='true'>{}</span></span>", range.unit);
            if let Some(slider) = Slider::new(range) {
                let [min, max, step] = slider.attributes().map(|value| number::significant(value, 15));
                let position =
                    number::significant(slider.position(input.default.number().unwrap_or_default()), 15);
                put!(
                    html,
                    "<input type='range' min='{}' max='{}' step='{}' value='{}'",
                    min,
                    max,
                    step,
                    position
                );
                put!(
                    html,
                    " aria-label='{}' autocomplete='off' disabled>",
                    words.fill("slider", &[&input.label])
                );
            }
        }
        InputKind::Choice(choices) => {
            put!(html, " autocomplete='off'>");
            for choice in choices {
                let selected = when(choice.name == text, " selected");
                put!(html, "<option value='{}'{}>{}</option>", choice.name, selected, choice.label);
            }
            put!(html, "</select></span>");
        }
        InputKind::Switch => put!(html, " type='checkbox'{}></span>", when(text == "true", " checked")),
        InputKind::Text { .. } | InputKind::List(_) => {
            // What is typed is data for code, which a phone must not correct.
            put!(html, " spellcheck='false' autocomplete='off' autocapitalize='off' autocorrect='off'");
            if tag == "textarea" {
                // A browser drops the line break that follows the tag, and so keeps one that the text starts with.
                let (rows, guard) = (text.lines().count().clamp(2, 12), when(text.starts_with('\n'), "\n"));
                put!(html, " rows='{}'>{}{}</textarea></span>", rows, guard, text);
            } else {
                put!(html, " type='text' value='{}'></span>", text);
            }
        }
    }
    source(html, input);
    put!(html, "<p class='calc-message' id='{}.message'></p></div>", id);
}

fn source(html: &mut String, input: &Input) {
    let Some(source) = &input.source else { return };
    match &source.url {
        Some(url) => put!(html, "<a class='calc-source' href='{}'>{}</a>", *url, source.label),
        None => put!(html, "<span class='calc-source'>{}</span>", source.label),
    }
}

/// The values as plain text, for paper.
pub fn still(html: &mut String, calculator: &Calculator, words: &Words) {
    if calculator.inputs.is_empty() {
        return;
    }
    put!(html, "<dl class='calc-values'>");
    for (_, input) in calculator.inputs.iter().enumerate().filter(|(index, _)| !calculator.ignores(*index)) {
        let text = input.text(&input.default);
        let shown = match (&input.kind, &input.default) {
            (InputKind::Number(range), _) => measured(&text, &range.unit),
            (_, value) if let Some(choice) = input.choice(value) => choice.label.clone(),
            (InputKind::Switch, _) => words.get(if text == "true" { "on" } else { "off" }).into(),
            _ => text,
        };
        put!(html, "<div><dt>{}</dt><dd>{} ", input.label, shown);
        source(html, input);
        put!(html, "</dd></div>");
    }
    put!(html, "</dl>");
}
