import { Slot } from '../../model/featureData.js';

/** A parameter whose one long value stands in the links of a page. */
export interface Token {
  /** The parameter's name and its value's length, as `withoutParams` takes them. */
  pattern: string;
  value: string;
  /** It is more than one link to a random page, whose id would change too. */
  isShared: boolean;
}

/** In a parse result. */
export const TOKENS = new Slot<Token[]>('sessionIds');
