import type { Problems } from './Problems.js';

/** Keeps plugins' mistakes in the store, where they still count after a resume: what they spoiled is not done again. */
export class MistakeLog {
  constructor(
    private readonly errors: Problems,
    private readonly save: (message: string, page?: string) => Promise<void>,
  ) {}

  /** `page` is the URL of a page that the next run has to read again. Returns the message. */
  readonly add = (message: string, page?: string): string => {
    const isNew = this.errors.hasRoomFor(message);
    // Past the first few, the summary counts a page's mistake when it reads the store.
    if (isNew || page === undefined) this.errors.add(message);
    // A store that cannot be written fails the run by itself.
    if (isNew || page !== undefined) this.save(message, page).catch(() => undefined);
    return message;
  };
}
