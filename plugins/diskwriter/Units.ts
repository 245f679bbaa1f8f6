export interface Range {
  start: number;
  end: number;
}

/** A range of a document, and what takes its place. */
export interface Edit extends Range {
  /** ASCII only. */
  text: string;
}

/** A document as undecoded code units. Its markup is legible so in any encoding, and places map straight to bytes. */
export class Units {
  /** Bytes to a unit. */
  readonly width: 1 | 2;

  constructor(
    private readonly body: Buffer,
    private readonly encoding: string,
  ) {
    this.width = /^utf-16/i.test(encoding) ? 2 : 1;
  }

  /** Takes a range of bytes. */
  text(start: number = 0, end: number = this.body.length): string {
    return this.width === 1 ? this.body.toString('latin1', start, end) : this.decode(start, end);
  }

  /** Takes a range of bytes. */
  decode(start: number, end: number): string {
    return new TextDecoder(this.encoding, { ignoreBOM: true }).decode(this.body.subarray(start, end));
  }

  /** The body with `edits`, whose ranges count bytes, and every other byte as it was. */
  edited(edits: Edit[]): Buffer {
    if (edits.length === 0) return this.body;
    const parts: Buffer[] = [];
    let copied = 0;
    for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
      if (start < copied) continue;
      parts.push(this.body.subarray(copied, start), this.#encode(text));
      copied = end;
    }
    return Buffer.concat([...parts, this.body.subarray(copied)]);
  }

  #encode(text: string): Buffer {
    if (this.width === 1) return Buffer.from(text, 'latin1');
    const bytes = Buffer.from(text, 'utf16le');
    return /be$/i.test(this.encoding) ? bytes.swap16() : bytes;
  }
}
