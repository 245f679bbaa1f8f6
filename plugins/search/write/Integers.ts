/** A list that grows. */
export class Integers {
  values = new Uint32Array(1024);
  length = 0;

  get filled(): Uint32Array {
    return this.values.subarray(0, this.length);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.#grow();
    this.values[this.length++] = value;
  }

  #grow(): void {
    const values = new Uint32Array(2 * this.length);
    values.set(this.values);
    this.values = values;
  }
}
