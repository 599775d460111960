// The types of the generated `trace.js`. The methods are those of `calc/trace-wasm/src/lib.rs`.

export declare class Viewer {
  static open(subject: string, trace: string): Viewer | undefined;
  step_count(): number;
  choose(step: number): void;
  beside(line: number, isOpen: boolean): string;
  pictures(): string;
  position(): string;
  context(): string;
  has(isTurn: boolean): boolean;
  after(isTurn: boolean, isForwards: boolean): number;
  free(): void;
}

export declare const wasm_bindgen: {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  Viewer: typeof Viewer;
};

/** The builder adds this: the names of the wasm beside the script, and of the same as a script. */
export declare const FILES: [string, string];
