import { type Because, reasonFrom, type Wording } from '../../model/Reason.js';
import type { CORE_WORDING } from '../../model/reasons.js';

export const RENDER_WORDING = {
  'render.noAnswer': () => 'no answer',
  'render.method': (method: string) => `a ${method} would change the site`,
  'render.localFile': () => 'a local file',
  'render.pageEnded': () => 'its page has ended',
  'render.dialogs': (most: number) => `it opened over ${most} dialogs`,
  'render.busy': (ms: number) => `a script kept it busy for over ${ms} ms`,
  'render.notOpened': (error: string) => `the browser did not open it (${error})`,
  'render.timeout': (ms: number, what: string) => `timed out: after ${ms} ms it still waited ${what} (site.timeout)`,
  'render.sizeLimit': (most: number) => `larger than ${most} bytes when rendered (site.parse.max)`,
  'render.tabCrash': () => 'its tab crashed, or took too much memory',
  'render.browserCrash': () => 'the browser crashed twice while it ran the page',
  'render.notRun': (error: string) => `the browser could not run it: ${error}`,
  'render.contentFailed': (url: string, why: string) => `its content failed to load from ${url}: ${why}`,
  'render.notFound': () => 'the application shows its page for an unknown address',
  'render.scriptFailed': (error: string) => `it stayed empty after a script failed: ${error}`,
} satisfies Wording;

export const because: Because<typeof CORE_WORDING & typeof RENDER_WORDING> = reasonFrom;
