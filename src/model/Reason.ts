/** The reason for a request's result. Reasons are stored, so a code keeps its meaning and its arguments. */
export type Reason = readonly [code: string, ...args: (string | number | Reason)[]];

/** The sentence for each code. An argument that is a reason itself arrives as its words. */
export type Wording = Record<string, (...args: never[]) => string>;

type Arguments<Args> = { [Index in keyof Args]: Args[Index] extends string ? string | Reason : Args[Index] };

/** Makes the reasons of one wording, whose codes and arguments the compiler checks. */
export type Because<Table extends Wording> = <Code extends keyof Table & string>(
  code: Code,
  ...args: Arguments<Parameters<Table[Code]>> & unknown[]
) => Reason;

export function reasonFrom(code: string, ...args: unknown[]): Reason {
  return [code, ...args] as unknown as Reason;
}

/** Equal for equal reasons. */
export function reasonKey(reason: Reason | null): string {
  return JSON.stringify(reason);
}

export function reasonOfKey(key: string): Reason {
  return JSON.parse(key);
}
