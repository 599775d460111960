
            let wasm_bindgen = (function(exports) {
            class Page {
__destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
PageFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_page_free(ptr, 0);
            }
            /**
 * @param {number} figure
 * @param {Uint8Array | number[]} definition
 * @returns {boolean}
 */
add_figure(figure, definition) {
const val2 = +figure;
const ptr0 = passArray8ToWasm0(definition, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.page_add_figure(this.__wbg_ptr, val2, ptr0, len0);
return ret !== 0;
}
/**
 * @param {Uint8Array | number[]} definition
 * @returns {boolean}
 */
add_span(definition) {
const ptr0 = passArray8ToWasm0(definition, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.page_add_span(this.__wbg_ptr, ptr0, len0);
return ret !== 0;
}
/**
 * @param {number} figure
 * @returns {string}
 */
announcement(figure) {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.page_announcement(this.__wbg_ptr, figure);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
/**
 * @param {number} figure
 * @param {number | null} [preset]
 */
apply_preset(figure, preset) {
wasm.page_apply_preset(this.__wbg_ptr, figure, isLikeNone(preset) ? Number.MAX_SAFE_INTEGER : (preset) >>> 0);
}
/**
 * @param {number} figure
 * @returns {boolean}
 */
compute(figure) {
const ret = wasm.page_compute(this.__wbg_ptr, figure);
return ret !== 0;
}
/**
 * @param {number} figure
 * @param {number} input
 * @param {number | null | undefined} fraction
 * @param {number} steps
 */
drag(figure, input, fraction, steps) {
wasm.page_drag(this.__wbg_ptr, figure, input, !isLikeNone(fraction), isLikeNone(fraction) ? 0 : fraction, steps);
}
/**
 * @param {number} figure
 * @param {number | null | undefined} preset
 * @param {number} input
 * @returns {boolean}
 */
matches_preset(figure, preset, input) {
const ret = wasm.page_matches_preset(this.__wbg_ptr, figure, isLikeNone(preset) ? Number.MAX_SAFE_INTEGER : (preset) >>> 0, input);
return ret !== 0;
}
/**
 * @param {number} figure
 * @param {number} input
 * @returns {string}
 */
message(figure, input) {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.page_message(this.__wbg_ptr, figure, input);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
/**
 * @param {boolean} has_code
 */
constructor(has_code) {
const ret = wasm.page_new(has_code);
this.__wbg_ptr = ret;
PageFinalization.register(this, this.__wbg_ptr, this);
return this;
}
/**
 * @param {number} figure
 * @param {string} name
 * @returns {string | undefined}
 */
part(figure, name) {
const val2 = +figure;
const ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.page_part(this.__wbg_ptr, val2, ptr0, len0);
let v3;
if (ret[0] !== 0) {
v3 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v3;
}
/**
 * @param {number} figure
 * @param {number} chart
 * @param {number} fraction
 * @param {number} steps
 * @returns {Probe | undefined}
 */
probe(figure, chart, fraction, steps) {
const ret = wasm.page_probe(this.__wbg_ptr, figure, chart, fraction, steps);
return ret === 0 ? undefined : Probe.__wrap(ret);
}
/**
 * @param {number} figure
 * @param {number} progress
 * @returns {number | undefined}
 */
race(figure, progress) {
const ret = wasm.page_race(this.__wbg_ptr, figure, progress);
return ret[0] === 0 ? undefined : ret[1];
}
/**
 * @param {number} figure
 * @param {number} input
 * @param {number} position
 */
slide(figure, input, position) {
wasm.page_slide(this.__wbg_ptr, figure, input, position);
}
/**
 * @param {number} figure
 * @param {number} input
 * @returns {number | undefined}
 */
slider_position(figure, input) {
const ret = wasm.page_slider_position(this.__wbg_ptr, figure, input);
return ret[0] === 0 ? undefined : ret[1];
}
/**
 * @param {number} span
 * @returns {string | undefined}
 */
span_text(span) {
const ret = wasm.page_span_text(this.__wbg_ptr, span);
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}
/**
 * @param {number} figure
 * @param {number} input
 * @returns {string}
 */
spoken(figure, input) {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.page_spoken(this.__wbg_ptr, figure, input);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
/**
 * @param {number} figure
 * @param {number} input
 * @returns {string}
 */
text(figure, input) {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.page_text(this.__wbg_ptr, figure, input);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
/**
 * @param {number} figure
 * @param {number} input
 * @param {string} text
 */
type_into(figure, input, text) {
const val2 = +figure;
const val3 = +input;
const ptr0 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
wasm.page_type_into(this.__wbg_ptr, val2, val3, ptr0, len0);
}
/**
 * @param {number} figure
 * @param {number} slot
 */
work_out(figure, slot) {
wasm.page_work_out(this.__wbg_ptr, figure, slot);
}
}
if (Symbol.dispose) Page.prototype[Symbol.dispose] = Page.prototype.free;
exports.Page = Page;

class Probe {
static __wrap(ptr) {
                    const obj = Object.create(Probe.prototype);
                    obj.__wbg_ptr = ptr;
                    ProbeFinalization.register(obj, obj.__wbg_ptr, obj);
                    return obj;
                }
                __destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
ProbeFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_probe_free(ptr, 0);
            }
            /**
 * @returns {number}
 */
get fraction() {
const ret = wasm.__wbg_get_probe_fraction(this.__wbg_ptr);
return ret;
}
/**
 * @returns {string}
 */
get html() {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.__wbg_get_probe_html(this.__wbg_ptr);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
/**
 * @returns {string}
 */
get text() {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.__wbg_get_probe_text(this.__wbg_ptr);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
}
if (Symbol.dispose) Probe.prototype[Symbol.dispose] = Probe.prototype.free;
exports.Probe = Probe;
function __wbg_get_imports() {
            const import0 = {
            __proto__: null,
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
throw new Error(getStringFromWasm0(arg0, arg1));
},
__wbg_callPacked_1522e5ccbf71d160: function(arg0, arg1, arg2, arg3) {
const ret = kaisetsuCode.callPacked(arg1 >>> 0, getArrayU8FromWasm0(arg2, arg3));
const ptr1 = passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbindgen_init_externref_table: function() {
const table = wasm.__wbindgen_externrefs;
table.set(0, undefined);
table.set(1024, undefined);
table.set(1025, null);
table.set(1026, true);
table.set(1027, false);
},
};
        return {
            __proto__: null,
            "./calc_bg.js": import0,
        };
}

const PageFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_page_free(ptr, 1));
const ProbeFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_probe_free(ptr, 1));

function getArrayU8FromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
                }

let cachedDataViewMemory0 = null;
                function getDataViewMemory0() {
                    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
                        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
                    }
                    return cachedDataViewMemory0;
                }

function getStringFromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
                }

let cachedUint8ArrayMemory0 = null;
                function getUint8ArrayMemory0() {
                    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
                        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
                    }
                    return cachedUint8ArrayMemory0;
                }

function isLikeNone(x) {
                return x === undefined || x === null;
            }

function passArray8ToWasm0(arg, malloc) {
                    const ptr = malloc(arg.length * 1, 1) >>> 0;
                    getUint8ArrayMemory0().set(arg, ptr / 1);
                    WASM_VECTOR_LEN = arg.length;
                    return ptr;
                }

function passStringToWasm0(arg, malloc, realloc) {
                    if (realloc === undefined) {
                    const buf = cachedTextEncoder.encode(arg);
                    const ptr = malloc(buf.length, 1) >>> 0;
                    getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
                    WASM_VECTOR_LEN = buf.length;
                    return ptr;
                }

                let len = arg.length;
                let ptr = malloc(len, 1) >>> 0;

                const mem = getUint8ArrayMemory0();

                let offset = 0;

                for (; offset < len; offset++) {
                    const code = arg.charCodeAt(offset);
                    if (code > 0x7F) break;
                    mem[ptr + offset] = code;
                }
            if (offset !== len) {
                        if (offset !== 0) {
                            arg = arg.slice(offset);
                        }
                        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
                        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
                        const ret = cachedTextEncoder.encodeInto(arg, view);
                        
                        offset += ret.written;
                        ptr = realloc(ptr, len, offset, 1) >>> 0;
                    }

                    WASM_VECTOR_LEN = offset;
                    return ptr;
                }

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
                        function decodeText(bytes) {
                            return cachedTextDecoder.decode(bytes);
                        }

const cachedTextEncoder = new TextEncoder();

                        if (!('encodeInto' in cachedTextEncoder)) {
                            cachedTextEncoder.encodeInto = function (arg, view) {
                const buf = cachedTextEncoder.encode(arg);
                view.set(buf);
                return {
                    read: arg.length,
                    written: buf.length
                };
            };
                        }

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
            function __wbg_finalize_init(instance, module) {
                wasmInstance = instance;
                wasm = instance.exports;
                wasmModule = module;
                cachedDataViewMemory0 = null;
cachedUint8ArrayMemory0 = null;
wasm.__wbindgen_start();
return wasm;
            }

            return Object.assign(async ({ module_or_path: bytes }) => {
  const { instance, module } = await WebAssembly.instantiate(bytes, __wbg_get_imports());
  __wbg_finalize_init(instance, module);
}, exports);
})({ __proto__: null });
