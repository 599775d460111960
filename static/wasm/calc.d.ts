// The types of the generated `calc.js`. The methods are those of `calc/wasm/src/lib.rs`.

export declare class WasmPage {
  constructor(hasCode: boolean);
  add_figure(figure: number, definition: Uint8Array): boolean;
  add_span(definition: Uint8Array): boolean;
  span_text(span: number): string | undefined;
  type_into(figure: number, input: number, text: string): void;
  slide(figure: number, input: number, position: number): void;
  apply_preset(figure: number, preset?: number): void;
  drag(figure: number, input: number, fraction: number | undefined, steps: number): void;
  compute(figure: number): boolean;
  work_out(figure: number, slot: number): void;
  text(figure: number, input: number): string;
  message(figure: number, input: number): string;
  slider_position(figure: number, input: number): number | undefined;
  spoken(figure: number, input: number): string;
  matches_preset(figure: number, preset: number | undefined, input: number): boolean;
  part(figure: number, name: string): string | undefined;
  announcement(figure: number): string;
  probe(figure: number, chart: number, fraction: number, steps: number): WasmProbe | undefined;
  race(figure: number, progress: number): number | undefined;
}

interface WasmProbe {
  fraction: number;
  html: string;
  text: string;
  free(): void;
}

export declare const wasm_bindgen: {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  Page: typeof WasmPage;
};

declare global {
  /** The wasm as base64, set by the script that stands in for `fetch` on `file://`. */
  var kaisetsuWasm: string;
}
