//! Limits a wasm module. Takes a valid one, and returns a copy with a limit on its steps and its memory.
//!
//! A browser cannot interrupt wasm, so the module counts for itself: each call and each turn of a loop takes
//! one from a new global, and traps at zero. The build runs the same bytes, and so has the same limit.

use wasm_encoder::{
    CodeSection, ConstExpr, Encode, ExportKind, GlobalType, Instruction, MemorySection, RawSection,
    SectionId, ValType,
};
use wasmparser::{BinaryReader, BinaryReaderError, FunctionBody, Operator, Parser, Payload};

use crate::figures::runners::limits::{MOST_BYTES, MOST_WASM_STEPS};

/// The exported global that holds the steps left.
pub const STEPS: &str = "kaisetsu_steps";
const PAGE_BYTES: usize = 64 << 10;

/// The module must import nothing, and export something. Names and debugging information are left out.
pub fn metered(bytes: &[u8]) -> Result<Vec<u8>, BinaryReaderError> {
    let (mut module, mut code) = (wasm_encoder::Module::new(), CodeSection::new());
    let (mut counter, mut bodies) = (None, 0);
    for payload in Parser::new(0).parse_all(bytes) {
        let payload = payload?;
        let section = payload.as_section().map(|(id, range)| (id, &bytes[range]));
        match (payload, section) {
            (Payload::CustomSection(_), _) => {}
            (Payload::MemorySection(memories), _) => {
                let mut limited = MemorySection::new();
                for memory in memories {
                    let (memory, most) = (memory?, (MOST_BYTES / PAGE_BYTES) as u64);
                    let maximum = Some(memory.maximum.map_or(most, |maximum| maximum.min(most)));
                    limited.memory(wasm_encoder::MemoryType {
                        minimum: memory.initial,
                        maximum,
                        memory64: false,
                        shared: false,
                        page_size_log2: None,
                    });
                }
                module.section(&limited);
            }
            (Payload::GlobalSection(globals), Some((_, old))) => {
                counter = Some(globals.count());
                add_counter(&mut module, old)?;
            }
            (Payload::ExportSection(_), Some((id, old))) => {
                if counter.is_none() {
                    add_counter(&mut module, &[0])?;
                }
                let mut export = Vec::new();
                STEPS.encode(&mut export);
                ExportKind::Global.encode(&mut export);
                counter.get_or_insert(0).encode(&mut export);
                module.section(&RawSection { id, data: &with_entry(old, &export)? });
            }
            (Payload::CodeSectionStart { count, .. }, _) => bodies = count,
            (Payload::CodeSectionEntry(body), _) => {
                code.raw(&counting(&body, bytes, counter.unwrap_or_default())?);
                if code.len() == bodies {
                    module.section(&code);
                }
            }
            (_, Some((id, data))) => drop(module.section(&RawSection { id, data })),
            (_, None) => {}
        }
    }
    Ok(module.finish())
}

fn add_counter(module: &mut wasm_encoder::Module, globals: &[u8]) -> Result<(), BinaryReaderError> {
    let mut counter = Vec::new();
    GlobalType { val_type: ValType::I32, mutable: true, shared: false }.encode(&mut counter);
    ConstExpr::i32_const(MOST_WASM_STEPS as i32).encode(&mut counter);
    module.section(&RawSection { id: SectionId::Global.into(), data: &with_entry(globals, &counter)? });
    Ok(())
}

/// A section is a count and its entries. An entry added at the end moves no index.
fn with_entry(section: &[u8], entry: &[u8]) -> Result<Vec<u8>, BinaryReaderError> {
    let (mut reader, mut longer) = (BinaryReader::new(section, 0), Vec::new());
    (reader.read_var_u32()? + 1).encode(&mut longer);
    Ok([&longer, &section[reader.current_position()..], entry].concat())
}

fn counting(body: &FunctionBody, bytes: &[u8], counter: u32) -> Result<Vec<u8>, BinaryReaderError> {
    use Instruction::{End, GlobalGet, GlobalSet, I32Const, I32Eqz, I32Sub, If, Unreachable};
    let mut step = Vec::new();
    let stop = [GlobalGet(counter), I32Eqz, If(wasm_encoder::BlockType::Empty), Unreachable, End];
    stop.iter()
        .chain(&[GlobalGet(counter), I32Const(1), I32Sub, GlobalSet(counter)])
        .for_each(|it| it.encode(&mut step));

    let (mut operators, mut copied) = (body.get_operators_reader()?, body.range().start);
    let (mut counted, mut needs_step) = (Vec::new(), true);
    while !operators.eof() {
        if needs_step {
            counted.extend_from_slice(&bytes[copied..operators.original_position()]);
            counted.extend_from_slice(&step);
            copied = operators.original_position();
        }
        needs_step = matches!(operators.read()?, Operator::Loop { .. });
    }
    counted.extend_from_slice(&bytes[copied..body.range().end]);
    Ok(counted)
}
