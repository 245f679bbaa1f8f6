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
  /** Whether it has no content but what its scripts bring. */
  isAppShell: boolean;
  /** Whether its site is sent a credential. */
  isGuarded: boolean;
  timeoutMs: number;
  maxBytes: number;
}

/** Why a request or a page came to nothing. */
export interface Failure {
  cause: Cause;
  reason: Reason;
  status: number | null;
}

export interface Snapshot {
  html: Uint8Array;
  /** Whether its scripts changed its text or links. */
  hasGained: boolean;
  /** Where its scripts tried to send the visitor. */
  destinations: string[];
  /** With `isGuarded`: where the links lead whose handlers ask for confirmation. */
  askingLinks: string[];
  warnings: string[];
}

export interface BrowserRequest {
  url: string;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: string | undefined;
  /** A script or style sheet; or data that the page has not asked for before. */
  sharing: 'code' | 'data' | 'none';
  /** The pairs that the page's scripts have set since its last request. */
  newCookies: string[];
  progress: Int32Array;
}

export interface BrowserAnswer {
  status: number;
  headers: Record<string, string>;
  setCookies: string[];
  /** As sent. */
  body: Uint8Array;
}

/** What the browser's thread does for the main thread. It throws only where no page can be rendered. */
export interface RenderService {
  render(task: RenderTask): Promise<Snapshot | Failure>;
  close(): Promise<void>;
}

/** What the main thread does for the browser's. */
export interface RenderHost {
  load(jobId: number, request: BrowserRequest): Promise<BrowserAnswer | Failure>;
  warn(message: string): void;
}

export function failure(cause: Cause, reason: Reason, status: number | null = null): Failure {
  return { cause, reason, status };
}
