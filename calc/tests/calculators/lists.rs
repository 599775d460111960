use kaisetsu_calc::model::{Input, InputKind, ListShape, MOST_ITEMS, Words};
use kaisetsu_calc::value::Value;
use proptest::prelude::*;

use crate::driver::seeded;

fn field(default: Value) -> Input {
    let kind = InputKind::List(ListShape::of(&default));
    Input { name: String::new(), label: String::new(), kind, default, source: None }
}

/// The list, or the key of the message.
fn typed(default: Value, text: &str) -> String {
    field(default).read(text, &Words::default()).map_or_else(|key| key, |list| list.literal())
}

#[test]
fn a_list_is_read_as_people_type_it() {
    let (numbers, texts) = (Value::from(vec![1.0.into()]), Value::from(vec!["a".into()]));
    let grid = Value::from(vec![numbers.clone()]);
    for (default, text, read) in [
        (&numbers, "1, 2 3,", "[1, 2, 3]"),
        (&numbers, "［１、ー２　０ｘ１０］", "[1, -2, 16]"),
        (&numbers, " ", "[]"),
        (&numbers, "[]", "[]"),
        (&numbers, "9007199254740993", "[9007199254740993]"),
        (&numbers, "1, two", "not_an_item"),
        (&numbers, "1,000", "not_an_item"),
        (&numbers, "[1, 2", "list_brackets"),
        (&numbers, "1, [2]", "list_brackets"),
        (&numbers, &"1 ".repeat(MOST_ITEMS + 1), "too_many_items"),
        (&texts, "New York, 12、'a, b'", r#"["New York", "12", "a, b"]"#),
        (&grid, "[1, 2]", "[[1, 2]]"),
        (&grid, "[[1], [2]]", "[[1], [2]]"),
        (&grid, "[1] [2]", "[[1], [2]]"),
    ] {
        assert_eq!(typed(default.clone(), text), read, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_list_of_texts_reads_back_as_it_is_written(items in prop::collection::vec("[a1 ,、\\[\\]'\"\\\\\n速]{0,4}", 1..5)) {
        let input = field(items.iter().map(|item| Value::from(&**item)).collect());
        prop_assert_eq!(input.read(&input.text(&input.default), &Words::default()), Ok(input.default.clone()));
    }
}
