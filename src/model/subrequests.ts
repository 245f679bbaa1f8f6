// How the requests of rendered pages are kept: each as a body and a description, beside the crawl's own bodies.

import type { Body } from '../api/records.js';

/** The folder within the bodies' folder. A description has its body's name, and `.json`. */
export const SUBREQUESTS_FOLDER = 'subrequests';

/** The collection in which each rendered page names its requests' files. */
export const SUBREQUESTS = '.subrequests';

export interface PageSubrequests {
  files: string[];
}

export interface KeptSubrequest extends Omit<Body, 'file' | 'stream' | 'encoding'> {
  url: string;
  method: 'GET' | 'POST';
  /** The body is not what the site sent, since it held a secret. */
  isRedacted: boolean;
}
