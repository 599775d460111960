//! What is known by name about the world outside a file: the language's own globals, and the host's.

use super::facts::Native;

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

const VALUES: &str = "undefined NaN Infinity arguments";
const OBJECTS: &str = "Math Number Boolean String Symbol BigInt Object Reflect Proxy JSON RegExp Map Set WeakMap WeakSet \
    DataView Error RangeError TypeError SyntaxError ReferenceError EvalError URIError isNaN isFinite parseInt parseFloat \
    encodeURI encodeURIComponent decodeURI decodeURIComponent console";
const SIZED: &str = "Array ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array \
    Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array";
pub const DEFERRING: &str = "addEventListener removeEventListener addListener on once listen requestAnimationFrame \
    requestIdleCallback setTimeout setInterval setImmediate cancelAnimationFrame clearTimeout clearInterval";

/// The globals that code may use. Each gives the same answer on every machine and at any time.
pub fn is_built_in(name: &str) -> bool {
    is_in(VALUES, name) || is_in(OBJECTS, name) || is_sized(name)
}

/// The built-in globals that are objects or functions.
pub fn built_in_objects() -> Vec<&'static str> {
    OBJECTS.split(' ').chain(SIZED.split(' ')).collect()
}

/// The globals that the runtime gives to each file, as Node does.
pub fn is_per_file(name: &str) -> bool {
    is_in("$k module exports require", name)
}

/// Constructors whose first argument may be a length, which could take all the memory in one step.
pub fn is_sized(name: &str) -> bool {
    is_in(SIZED, name)
}

/// Globals that no browser page has, so that `typeof process` is surely `"undefined"` there. Of any other
/// global, we cannot know whether a page has it.
pub fn is_in_no_page(name: &str) -> bool {
    is_in("define process global Buffer setImmediate importScripts Deno Bun", name)
}

pub fn is_page_load(event: &str) -> bool {
    is_in("load DOMContentLoaded readystatechange pageshow", event)
}

/// Constructors whose object shares its data with their argument, so that changing one changes the other.
pub fn is_view(name: &str) -> bool {
    is_in("Proxy DataView", name) || is_sized(name) && !name.starts_with("Array")
}

/// Built-ins whose functions give only numbers, text and booleans, and neither change nor call their arguments.
pub fn is_inert(name: &str) -> bool {
    is_in("Math Number Boolean String Symbol BigInt isNaN isFinite parseInt parseFloat console", name)
}

/// Globals of a browser or of Node that do not change the objects which they are given.
pub fn is_host(name: &str) -> bool {
    const NAMES: &str = "document navigator location history screen localStorage sessionStorage performance process \
        alert confirm prompt fetch matchMedia getComputedStyle Date Intl Image Audio AudioContext Path2D URL \
        URLSearchParams Event CustomEvent customElements parent postMessage dispatchEvent structuredClone Promise";
    is_in(NAMES, name)
}

/// Methods that follow the reader's language in a browser, and no language in the build.
pub fn needs_locale(method: &str) -> bool {
    is_in("toLocaleString localeCompare", method)
}

/// Names of the global object. `window.speed` is the global `speed`.
pub fn is_global_object(name: &str) -> bool {
    is_in("window globalThis self global", name)
}

pub fn native(name: &str, is_method: bool) -> Native {
    match name {
        _ if defers(name) => Native::Nothing,
        _ if is_method && changes_receiver(name) => Native::ChangesReceiver,
        _ if is_method && only_reads(name) => Native::Reads,
        _ => Native::Anything,
    }
}

/// Host functions that keep a callback for after the file has loaded, or forget one.
pub fn defers(name: &str) -> bool {
    is_in(DEFERRING, name) || name.ends_with("Observer")
}

/// Built-in methods that change their object.
fn changes_receiver(method: &str) -> bool {
    const NAMES: &str =
        "push pop shift unshift splice sort reverse fill copyWithin add delete clear next exec test";
    is_in(NAMES, method) || method.starts_with("set")
}

/// Built-in methods that change nothing, though they may call a callback.
fn only_reads(method: &str) -> bool {
    const NAMES: &str = "at concat entries every filter find findIndex findLast findLastIndex flat flatMap forEach get \
        has includes indexOf lastIndexOf join keys map reduce reduceRight slice subarray some values with toSorted \
        toReversed toSpliced toString toLocaleString valueOf toFixed toPrecision toExponential hasOwnProperty charAt \
        charCodeAt codePointAt startsWith endsWith split trim trimStart trimEnd padStart padEnd repeat replace \
        replaceAll match matchAll substring substr toLowerCase toUpperCase bind";
    is_in(NAMES, method)
}

/// Functions of `Object` and `Reflect` that change their first argument.
pub fn changes_first_argument(function: &str) -> bool {
    is_in("assign defineProperty defineProperties setPrototypeOf freeze seal set deleteProperty", function)
}
