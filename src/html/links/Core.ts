import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/packageFile.js';
import { copyBytes } from '../../model/threads/sharedMemory.js';
import { textIn } from './excerpt.js';
import { Escaping, type ValueMeaning } from './html/codes.js';
import { judgeValue } from './html/judgeValue.js';
import type { Name } from './html/Name.js';
import { SPELLINGS } from './html/spellings.js';

/** The exports of assembly/core.ts. An address is an offset in `memory`. */
export interface Exports {
  memory: { buffer: ArrayBuffer };
  allocate(length: number): number;
  allocateSource(length: number): number;
  defineNames(list: number): void;
  setSeed(seed: number): void;
}

/** Node's types do not declare this global, and the DOM's are not loaded. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** An instance's memory never shrinks, so one that a large page has blown up is replaced. */
const MOST_KEPT_BYTES = 32 << 20;

/** A WebAssembly module that reads documents, compiled when first used. It holds one document at a time. */
export class Core<Functions extends Exports> {
  /** Counts the documents that have been loaded. */
  loads = 0;
  #module: object | undefined;
  #exports: Functions | undefined;
  #bytes = Buffer.alloc(0);
  #numbers = new Int32Array(0);

  /** `name` is the folder with the module's sources. `imports` are what the module declares in its own host.ts. */
  constructor(
    private readonly name: string,
    private readonly imports: object = {},
  ) {}

  /** Views of the memory. Any call that allocates may detach them. */
  get bytes(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from((this.#exports as Functions).memory.buffer);
    return this.#bytes;
  }

  get numbers(): Int32Array {
    if (this.#numbers.length === 0) this.#numbers = new Int32Array((this.#exports as Functions).memory.buffer);
    return this.#numbers;
  }

  /** Copies `document` into the memory, replacing the last one. */
  load(document: Uint8Array): Functions {
    this.release();
    this.loads++;
    const exports = this.#exports ?? this.#instantiate();
    const address = exports.allocateSource(document.length);
    copyBytes(document, this.bytes, address);
    return exports;
  }

  /** Call when the document is no longer needed. */
  release(): void {
    if (!this.#exports || this.bytes.length <= MOST_KEPT_BYTES) return;
    this.#exports = undefined;
    this.#bytes = Buffer.alloc(0);
    this.#numbers = new Int32Array(0);
  }

  /** Returns the address of a copy of `ascii`, which lasts as long as the document. */
  write(ascii: string): number {
    const address = (this.#exports as Functions).allocate(ascii.length);
    this.bytes.write(ascii, address, 'latin1');
    return address;
  }

  #instantiate(): Functions {
    this.#module ??= new WebAssembly.Module(readFileSync(packageFile(`build/wasm/${this.name}.wasm`)));
    const host = {
      ...this.imports,
      judgeValue: (attribute: Name, start: number, end: number): ValueMeaning =>
        judgeValue(attribute, textIn(this.bytes, { start, end, escaping: Escaping.ATTRIBUTE })),
    };
    const exports = new WebAssembly.Instance(this.#module, { host }).exports as Functions;
    this.#exports = exports;
    exports.setSeed(Math.random() * 2 ** 32);
    exports.defineNames(this.write(`${SPELLINGS.slice(1).join(' ')} `));
    return exports;
  }
}
