// `TextEncoder` and `TextDecoder`, for the build. A browser has its own.

import { native } from "./native.js";

export class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return Uint8Array.from(native("encode", text));
  }

  /** @type {(text: string, into: Uint8Array) => { read: number, written: number }} */
  encodeInto(text, into) {
    let [read, written] = [0, 0];
    for (const character of text) {
      const bytes = this.encode(character);
      if (written + bytes.length > into.length) break;
      into.set(bytes, written);
      [read, written] = [read + character.length, written + bytes.length];
    }
    return { read, written };
  }
}

export class TextDecoder {
  /** All the bytes of a stream so far, and how much of their text has been given out. @type {number[]} */
  #bytes = [];
  #given = 0;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    /** @type {string} */
    this.encoding = native("encoding", label);
    if (!this.encoding) throw new RangeError(`there is no encoding "${label}"`);
    this.fatal = Boolean(fatal);
    this.ignoreBOM = Boolean(ignoreBOM);
  }

  /** @param {ArrayBuffer | ArrayBufferView} [input] */
  decode(input = new ArrayBuffer(0), { stream = false } = {}) {
    if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) throw new TypeError("`decode` takes bytes");
    const added = ArrayBuffer.isView(input) ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input);
    const [bytes, given] = [this.#bytes.concat(Array.from(added)), this.#given];
    const [text, isMalformed] = native("decode", this.encoding, bytes, this.ignoreBOM, !stream);
    [this.#bytes, this.#given] = stream ? [bytes, text.length] : [[], 0];
    if (isMalformed && this.fatal) throw new TypeError(`the bytes are not valid ${this.encoding}`);
    return text.slice(given);
  }
}
