import type { PageTask } from '../thinkers/protocol.js';

/** The stage at which the library's caller gets each page. The page is committed only after that. */
export interface PageSink {
  /** The media types that the caller wants. */
  readonly types: string[];
  /** While true, the spiders get no new batches. */
  readonly congested: boolean;
  /** Resolves when the caller is through with the page. */
  take(task: PageTask, body: Uint8Array, duplicateOf?: string): Promise<void>;
}
