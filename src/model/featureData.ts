/** What features keep with a page, a row or a run, each under its own name. The core carries it and never opens it. */
export type FeatureData = Record<string, unknown>;

interface Holder {
  features?: FeatureData;
}

/** A feature's typed place in one kind of holder. */
export class Slot<T> {
  constructor(private readonly feature: string) {}

  in(holder: Holder | undefined): T | undefined {
    return holder?.features?.[this.feature] as T | undefined;
  }

  put(holder: Holder, value: T): T {
    holder.features ??= {};
    holder.features[this.feature] = value;
    return value;
  }
}
