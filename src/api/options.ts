import type { Log, Plugin, Print, Verbosity } from './plugin.js';

export interface JSpiderOptions {
  /** By default a folder under `jspider-out`, named after the base URL and the configuration. */
  outDir?: string;
  /** Settings, as `-D` gives them. One that is undefined is not set. */
  overrides?: Record<string, string | number | boolean | undefined>;
  /** Added to the configuration's own: shipped names, files, packages, or objects that need no thinker. */
  plugins?: (string | Plugin)[];
  /** Removes what jspider wrote in the output folder, and starts over. */
  fresh?: boolean;
  /** The public address of a local folder. */
  as?: string;
  /** In a cluster: runs a finished crawl again, in place of joining it. */
  refresh?: boolean;
  /** Nothing is logged unless this is given. */
  log?: Log;
  /** Takes the results that plugins print, such as the link check's list. They go nowhere unless this is given. */
  print?: Print;
  /** How much the `console` plugin prints: nothing unless this is given. */
  verbosity?: Verbosity;
}
