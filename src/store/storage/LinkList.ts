const BYTES_PER_LINK = 6;

/** A page's out-links as one stored value: for each, the target's id (32 bits) and flags (16 bits), little-endian. */
export class LinkList {
  readonly length: number;
  readonly #view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.length = bytes.byteLength / BYTES_PER_LINK;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Every link is to be set before it is read. */
  static ofLength(length: number): LinkList {
    return new LinkList(Buffer.allocUnsafe(length * BYTES_PER_LINK));
  }

  id(index: number): number {
    return this.#view.getUint32(index * BYTES_PER_LINK, true);
  }

  flags(index: number): number {
    return this.#view.getUint16(index * BYTES_PER_LINK + 4, true);
  }

  set(index: number, id: number, flags: number): void {
    this.#view.setUint32(index * BYTES_PER_LINK, id, true);
    this.#view.setUint16(index * BYTES_PER_LINK + 4, flags, true);
  }
}
