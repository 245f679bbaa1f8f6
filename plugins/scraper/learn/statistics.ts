export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: number[]): number => sum(values) / (values.length || 1);
export const shareOf = <T>(values: T[], test: (value: T, index: number) => unknown): number =>
  values.filter(test).length / (values.length || 1);

/** The share of the values that differ from all before them. */
export const variety = (values: unknown[]): number => new Set(values).size / (values.length || 1);

/** At most `count` of the values, spread evenly. */
export function spread<T>(values: T[], count: number): T[] {
  if (values.length <= count) return values;
  return Array.from({ length: count }, (_, index) => values[Math.round((index * (values.length - 1)) / (count - 1))]);
}
