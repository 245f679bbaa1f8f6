export const CONSTRUCTOR = '<init>';

/** What stands between two commas of a call or a declaration. */
export interface Argument {
  /** The argument as a parameter's type, erased and in lower case, if it can be read so. */
  declared?: string;
  /** The same as it was typed. */
  type?: string;
  /** The argument as a value, if it can be read so: its type, `UNKNOWN`, `NULL` or `LAMBDA`. */
  value?: string;
  /** Of an unknown value that is a chain of fields and calls, such as `Path.of(name)`: its steps. */
  path?: Step[];
}

export const UNKNOWN = '?';
export const NULL = 'null';
export const LAMBDA = '->';

export interface Step {
  /** Empty to match every name. */
  name: string;
  /** Whether brackets or `new` show that the step is no field and no type. */
  isCall?: boolean;
  /** Undefined for every overload. */
  arguments?: Argument[];
}

/** One way to understand a query. */
export interface Reading {
  /** Packages, types and members in turn. Only the index can tell where one kind ends. */
  path: Step[];
  /** What the last step is known to be. */
  wanted?: 'member' | 'field';
  /** Whether an `@` stood before it. */
  isAnnotation?: boolean;
  /** Something beside what was asked for, such as the class of a private method. It is at best a near match. */
  isSubstitute?: boolean;
}

export const pathOf = (names: string[]): Step[] => names.map((name) => ({ name }));

export const dotted = (steps: Step[]): string => steps.map(({ name }) => name).join('.');
