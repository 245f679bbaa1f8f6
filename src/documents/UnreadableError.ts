import type { UnreadableDocument } from '../api/documents.js';

/** Ends the reading of a file. The message is the reason that the user gets. */
export class UnreadableError extends Error {
  constructor(
    readonly problem: UnreadableDocument['problem'],
    reason: string,
  ) {
    super(reason);
  }
}
