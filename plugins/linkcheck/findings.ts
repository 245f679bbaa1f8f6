import type { Resource } from '../../src/index.js';
import type { Fault } from '../checking/faults.js';
import type { Referrers } from '../checking/Referrers.js';

export const FINDINGS = 'findings';
export const MENDED = 'findings.mended';
export const RUN = 'findings.run';

/** The `findings` record. */
export interface Finding extends Fault {
  url: string;
  new: boolean;
  referrers: Referrers;
}

/** The `findings.mended` record. */
export type Mended = Pick<Finding, 'url' | 'verdict'>;

/** What one check came to. */
export interface Outcome {
  pages: number;
  links: number;
  /** Links that were ignored, left out by a rule, or not to http or https. */
  skipped: number;
  /** The broken ones first, each kind in the order of URLs. */
  findings: Finding[];
  /** The findings that fail the run. */
  failing: Set<Finding>;
  mended: Mended[];
  /** The base site's URLs that a block page hides, in order. */
  blocked: Pick<Resource, 'url' | 'reason'>[];
  /** The starting points that have no links until a script runs. */
  shells: string[];
  /** The origins that make up the base site. */
  ownOrigins: Set<string>;
  /** Whether there was a baseline or an earlier run to tell new from known. */
  compared: boolean;
}
