// What the insertion modes share.
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';

export enum Mode {
  INITIAL,
  BEFORE_HTML,
  BEFORE_HEAD,
  IN_HEAD,
  IN_HEAD_NOSCRIPT,
  AFTER_HEAD,
  IN_BODY,
  IN_TABLE,
  IN_CAPTION,
  IN_COLUMN_GROUP,
  IN_TABLE_BODY,
  IN_ROW,
  IN_CELL,
  IN_SELECT,
  IN_SELECT_IN_TABLE,
  IN_TEMPLATE,
  AFTER_BODY,
  AFTER_HTML,
}

/** What a mode returns: it has dealt with the token, or the new mode is to process it again. */
export const DONE = false;
export const AGAIN = true;

/** One more kind of token, beside those at which the tokenizer stops. */
export const TEXT: Token = Token.FINISHED + 1;

export namespace state {
  // biome-ignore-start lint/style/useConst: other files assign them
  export let mode = Mode.INITIAL;
  export let token = Token.FINISHED;
  /** The name of the current tag. */
  export let name: i32 = Name.OTHER;
  /** The addresses of the current text. */
  export let textStart: usize = 0;
  export let textEnd: usize = 0;
  export let quirks = false;
  /** Whether what does not belong in a table goes before it. */
  export let fostering = false;
  export let declined = false;
  /** The tree is far larger than its source, so no formatting element is reopened any more. */
  export let isOvergrown = false;
  // biome-ignore-end lint/style/useConst: other files assign them
}

/** Gives the document up after this token, for parse5 to read, unless the caller insists. See ../buildFlatTree.ts. */
export function decline(): void {
  state.declined = true;
}

export function switchTo(mode: Mode): bool {
  state.mode = mode;
  return DONE;
}

export function retryIn(mode: Mode): bool {
  state.mode = mode;
  return AGAIN;
}

export function isStart(name: Name): bool {
  return state.token === Token.START_TAG && state.name === name;
}

export function isEnd(name: Name): bool {
  return state.token === Token.END_TAG && state.name === name;
}
