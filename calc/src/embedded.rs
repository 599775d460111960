//! Reads what the builder has embedded in a page. Takes bytes in postcard's format, and gives the value.
//!
//! postcard's own reader passes an error up from every field, and that code adds 6 KB to the gzipped wasm. There, bytes
//! that do not fit can only mean a page of another version, so this reader stops the wasm instead.

use core::fmt;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    take(bytes).map(|(value, _)| value)
}

/// Also gives the bytes that follow the value.
pub fn take<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    if cfg!(not(target_family = "wasm")) {
        return postcard::take_from_bytes(bytes).ok();
    }
    let mut reader = Reader(bytes);
    let Ok(value) = T::deserialize(&mut reader);
    Some((value, reader.0))
}

#[derive(Debug)]
enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl core::error::Error for Never {}

impl de::Error for Never {
    fn custom<T>(_: T) -> Self {
        panic!("the page is of another version")
    }
}

struct Reader<'de>(&'de [u8]);

impl<'de> Reader<'de> {
    fn bytes(&mut self, count: usize) -> &'de [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count);
        taken
    }

    fn byte(&mut self) -> u8 {
        self.bytes(1)[0]
    }

    /// Seven bits to a byte, lowest first.
    fn varint(&mut self) -> u128 {
        let byte = self.byte();
        u128::from(byte & 127) | if byte > 127 { self.varint() << 7 } else { 0 }
    }

    #[inline(never)]
    fn count(&mut self) -> usize {
        self.varint() as usize
    }

    fn text(&mut self) -> &'de str {
        let length = self.count();
        str::from_utf8(self.bytes(length)).unwrap_or_default()
    }
}

/// Methods of `Deserializer`, each with the parameters that come before its visitor.
macro_rules! methods {
    ($reader:ident, $visitor:ident; $($name:ident($($parameter:ty),*) => $body:expr;)*) => {$(
        fn $name<V: Visitor<'de>>(self, $(_: $parameter,)* $visitor: V) -> Result<V::Value, Never> {
            let $reader = self;
            $body
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Reader<'de> {
    type Error = Never;

    methods! { reader, visitor;
        deserialize_bool() => visitor.visit_bool(reader.byte() != 0);
        deserialize_u8() => visitor.visit_u8(reader.byte());
        deserialize_u32() => visitor.visit_u32(reader.count() as u32);
        deserialize_u64() => visitor.visit_u32(reader.count() as u32);
        deserialize_i128() => {
            let folded = reader.varint();
            visitor.visit_i128((folded >> 1) as i128 ^ -((folded & 1) as i128))
        };
        deserialize_f64() => visitor.visit_f64(f64::from_le_bytes(reader.bytes(8).try_into().unwrap_or_default()));
        deserialize_string() => visitor.visit_str(reader.text());
        deserialize_option() => if reader.byte() == 0 { visitor.visit_none() } else { visitor.visit_some(reader) };
        deserialize_seq() => visitor.visit_seq(Items(reader.count(), reader));
        deserialize_tuple(usize) => visitor.visit_seq(reader);
        deserialize_struct(&'static str, &'static [&'static str]) => visitor.visit_seq(reader);
        deserialize_newtype_struct(&'static str) => visitor.visit_newtype_struct(reader);
        deserialize_enum(&'static str, &'static [&'static str]) => visitor.visit_enum(reader);
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Never> {
        panic!("no embedded value has this type")
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 f32 char str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The fields of a struct or a tuple, which are always all there.
impl<'de> de::SeqAccess<'de> for Reader<'de> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Never> {
        seed.deserialize(self).map(Some)
    }

    #[inline(always)]
    fn next_element<T: de::Deserialize<'de>>(&mut self) -> Result<Option<T>, Never> {
        T::deserialize(self).map(Some)
    }
}

/// The items of a list, and how many are left.
struct Items<'a, 'de>(usize, &'a mut Reader<'de>);

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Never;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Never> {
        let Some(left) = self.0.checked_sub(1) else { return Ok(None) };
        self.0 = left;
        seed.deserialize(&mut *self.1).map(Some)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Reader<'de> {
    type Error = Never;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Never> {
        Ok((seed.deserialize(U32Deserializer::new(self.count() as u32))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'de> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Never> {
        seed.deserialize(self)
    }

    methods! { reader, visitor;
        tuple_variant(usize) => visitor.visit_seq(reader);
        struct_variant(&'static [&'static str]) => visitor.visit_seq(reader);
    }
}

#[test]
fn it_reads_what_postcard_writes() {
    use serde::Deserialize;

    use crate::formula::{Formula, Operation};
    use crate::value::Value;

    let list =
        Value::from(vec![Value::Nothing, true.into(), "速度".into(), Value::integer(-1 << 63), 0.1.into()]);
    let constant = Formula::Constant(Value::record([("items", list)]).into());
    let written =
        (Some(300_usize), Formula::Apply(Operation::Item, 70_000, vec![constant, Formula::Slot(1)]));
    let Ok(read) = Deserialize::deserialize(&mut Reader(&postcard::to_allocvec(&written).unwrap()));
    assert_eq!(written, read);
}
