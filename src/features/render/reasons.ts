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
  'render.timeout': (ms: number) => `timed out: it was still empty after ${ms} ms (site.timeout)`,
  'render.sizeLimit': (most: number) => `larger than ${most} bytes when rendered (site.parse.max)`,
  'render.tabCrash': () => 'its tab crashed, or took too much memory',
  'render.browserCrash': () => 'the browser crashed twice while it ran the page',
  'render.notRun': (error: string) => `the browser could not run it: ${error}`,
  'render.actionFailed': (number: number, action: string, error: string) =>
    `action ${number} (${action}) failed: ${error}`,
  'render.contentFailed': (url: string, why: string) => `its content failed to load from ${url}: ${why}`,
  'render.notFound': () => 'the application shows its page for an unknown address',
  'render.scriptFailed': (error: string) => `it stayed empty after a script failed: ${error}`,
  'render.blank': () => 'it stayed blank, or still said that it was loading',
  'render.socket': () => 'the WebSocket did not connect',
  'render.workerSocket': () => "a worker's WebSocket is not carried",
  'render.threadDied': (error: string) => `the browser's thread died twice while it ran the page: ${error}`,
  'render.noLoginForm': () => 'a browser found no password field there, nor a button that leads to one',
  'render.loginElsewhere': (origin: string) =>
    `it leads to ${origin}, another site, so the password was not typed. If that site is to have it, make its page site.login.url`,
  'render.passwordElsewhere': (origin: string) =>
    `a script would post the password to ${origin}, another site, so it was not sent`,
  'render.passwordInUrl': () => 'the password would stand in a URL, so it was not sent',
} satisfies Wording;

export const because: Because<typeof CORE_WORDING & typeof RENDER_WORDING> = reasonFrom;
