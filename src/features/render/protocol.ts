import type { Cause } from '../../api/records.js';
import type { Reason } from '../../model/Reason.js';
import type { RenderSettings } from './settings.js';

export interface BrowserSetup {
  executable: string;
  /** An existing folder for the browser's profile. */
  tempDir: string;
}

/** A page whose document a spider has fetched, to be run in a tab. */
export interface RenderTask extends Pick<RenderSettings, 'wait' | 'click' | 'scroll'> {
  id: number;
  url: string;
  /** Without Content-Encoding. */
  body: Uint8Array;
  headers: Record<string, string>;
  userAgent: string;
  /** The jar's cookies that scripts may read, as in a Cookie header. */
  cookies: string;
  /** Whether the page has no content but what its scripts load. */
  isAppShell: boolean;
  /** Whether links that act, such as a logout, are avoided on the page's site, because it gets a credential. */
  isGuarded: boolean;
  timeoutMs: number;
  maxBytes: number;
}

/** Why a request or a page failed. */
export interface Failure {
  cause: Cause;
  reason: Reason;
  status: number | null;
}

export interface Snapshot {
  html: Uint8Array;
  /** Whether scripts added text or links to the page. */
  hasGained: boolean;
  /** The URLs to which the page's scripts tried to navigate. */
  destinations: string[];
  /** With `isGuarded`: the URLs of the links whose click handlers ask for confirmation. */
  askingLinks: string[];
  warnings: string[];
}

export interface BrowserRequest {
  url: string;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: string | undefined;
  /**
   * How the response may be cached: as a script or style sheet, as data that the page requests for the first time, or
   * not.
   */
  sharing: 'code' | 'data' | 'none';
  /** The name=value pairs that the page's scripts have set since its last request. */
  newCookies: string[];
  progress: Int32Array;
}

export interface BrowserResponse {
  status: number;
  headers: Record<string, string>;
  setCookies: string[];
  /** Still compressed, if the server sent it so. */
  body: Uint8Array;
}

/** What the browser's thread does for the main thread. `render` rejects only if no page at all can be rendered. */
export interface RenderService {
  render(task: RenderTask): Promise<Snapshot | Failure>;
  close(): Promise<void>;
}

/** What the main thread does for the browser's thread. */
export interface RenderHost {
  load(taskId: number, request: BrowserRequest): Promise<BrowserResponse | Failure>;
  warn(message: string): void;
}

export function failure(cause: Cause, reason: Reason, status: number | null = null): Failure {
  return { cause, reason, status };
}
