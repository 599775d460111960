//! What is known by name about the world outside a file: the language's own globals, and a page's events.

pub fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

/// The globals that code may use, with those of `is_sized`. Each gives the same answer on every machine and at
/// any time, once `runtime/realm.js` has taken out the clock and the locale.
const PURE: &str = "Math Number Boolean String Symbol BigInt Object Reflect Proxy JSON RegExp Map Set WeakMap \
    WeakSet WeakRef DataView Date Promise Error RangeError TypeError SyntaxError ReferenceError EvalError \
    URIError AggregateError DOMException isNaN isFinite parseInt parseFloat encodeURI encodeURIComponent \
    decodeURI decodeURIComponent escape unescape atob btoa structuredClone TextEncoder TextDecoder URL \
    URLSearchParams Iterator undefined NaN Infinity";
const SIZED: &str = "Array ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array \
    Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array";

pub fn built_in() -> impl Iterator<Item = &'static str> {
    PURE.split(' ').chain(SIZED.split(' '))
}

pub fn is_built_in(name: &str) -> bool {
    static ALL: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| built_in().collect());
    ALL.contains(name)
}

/// Constructors whose first argument may be a length, which could take all the memory in one step.
pub fn is_sized(name: &str) -> bool {
    is_in(SIZED, name)
}

pub fn is_typed_array(name: &str) -> bool {
    is_sized(name) && !name.starts_with("Array")
}

/// Whether the language, a page or Node has this global, so that the program does not make it.
pub fn is_of_host(name: &str) -> bool {
    const NAMES: &str = "document location navigator history screen localStorage sessionStorage performance \
        console alert confirm prompt fetch Image Audio AudioContext addEventListener removeEventListener \
        clearTimeout clearInterval cancelAnimationFrame innerWidth innerHeight devicePixelRatio process Buffer";
    is_built_in(name) || is_timer(name) || is_in(NAMES, name)
}

/// `window.speed` is the global `speed`.
pub fn is_global_object(name: &str) -> bool {
    matches!(name, "window" | "globalThis" | "self" | "global")
}

/// Built-in objects that are no classes, so that other code may be handed one to change it.
pub fn is_namespace(name: &str) -> bool {
    is_in("Math JSON Reflect", name)
}

pub fn is_timer(name: &str) -> bool {
    is_in("setTimeout setInterval requestAnimationFrame queueMicrotask", name)
}

/// Events that only the reader causes. A page gets `focus` and `scroll` while it loads, too.
pub fn is_user_event(name: &str) -> bool {
    const NAMES: &str = "click dblclick auxclick contextmenu wheel input change submit paste resize blur keydown \
        keyup keypress mousedown mouseup mousemove mouseenter mouseleave mouseover mouseout pointerdown pointerup \
        pointermove pointerenter pointerleave pointercancel touchstart touchend touchmove touchcancel dragstart \
        dragover dragend drop";
    is_in(NAMES, name)
}

/// A key that holds the listener for such an event, as `onclick` does.
pub fn is_user_listener(key: &str) -> bool {
    key.strip_prefix("on").is_some_and(is_user_event)
}

/// Calls by which a page may fire such an event itself. With an argument, `$("#go").click(start)` only listens.
pub fn fires_event(method: &str, arguments: usize) -> bool {
    is_in("dispatchEvent trigger triggerHandler emit fire dispatch requestSubmit", method)
        || arguments == 0 && is_user_event(method)
}

/// Built-in functions that only read their arguments, and give a plain value.
pub fn is_inert((owner, method): (Option<&str>, Option<&str>)) -> bool {
    const METHODS: &str = "abs acos acosh asin asinh atan atan2 atanh cbrt ceil clz32 cos cosh exp expm1 floor \
        fround hypot imul log log10 log1p log2 max min pow random round sign sin sinh sqrt tan tanh trunc \
        isFinite isInteger isNaN isSafeInteger parseFloat parseInt fromCharCode fromCodePoint for isArray \
        stringify";
    match (owner.unwrap_or_default(), method) {
        ("console", _) => true,
        (name, None) => is_in("Number Boolean String Symbol BigInt isNaN isFinite parseInt parseFloat", name),
        (owner, Some(method)) => {
            is_in("Math Number String Symbol Array JSON", owner) && is_in(METHODS, method)
        }
    }
}

pub fn freezes(name: (Option<&str>, Option<&str>)) -> bool {
    matches!(name, (Some("Object"), Some("freeze" | "seal")))
}

/// Built-in functions that only read their arguments.
pub fn reads_arguments(name: (Option<&str>, Option<&str>)) -> bool {
    is_inert(name) || matches!(name, (Some("Object"), Some("keys" | "hasOwn" | "getOwnPropertyNames")))
}

/// Keys of built-in objects by which a program can make a getter or the like.
pub fn defines_getters(key: &str) -> bool {
    is_in("toPrimitive defineProperty defineProperties __defineGetter__ __defineSetter__", key)
}

/// Calls that run a text as code, given the source of their first argument.
pub fn runs_text(name: (Option<&str>, Option<&str>), argument: &str) -> bool {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    match name {
        (Some("importScripts"), None) => true,
        (Some(name), None) => is_timer(name) && argument.starts_with(QUOTES),
        (Some("document"), Some("write" | "writeln")) => argument.to_ascii_lowercase().contains("<scr"),
        (_, Some("createElement")) => argument.trim_matches(QUOTES).eq_ignore_ascii_case("script"),
        _ => false,
    }
}

/// The methods of built-in prototypes that the language calls by itself, as `new Set(list)` calls `add`.
pub const IMPLICIT_METHODS: &str = "valueOf toString toJSON join then next exec add set Symbol";

/// Methods of an array that leave it as it is, though they may hand out its items.
pub fn only_reads(method: &str) -> bool {
    const NAMES: &str = "at concat entries flat includes indexOf lastIndexOf join keys slice values with \
        toSorted toReversed toString";
    is_in(NAMES, method) || takes_callback(method)
}

/// Methods of an array whose callback gets an item, its index, and the array itself.
pub fn takes_callback(method: &str) -> bool {
    is_in(
        "every filter find findIndex findLast findLastIndex flatMap forEach map reduce reduceRight some",
        method,
    )
}
