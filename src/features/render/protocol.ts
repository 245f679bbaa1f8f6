import type { ActionResults } from '../../api/actions.js';
import type { Cause } from '../../api/records.js';
import type { SavedCookie, Settings } from '../../config/settings.js';
import type { BrowserLogin, WebStorage } from '../../engine/Feature.js';
import type { SiteProfile } from '../../model/fetching.js';
import type { Reason } from '../../model/Reason.js';
import type { RenderSettings } from './settings.js';

/** The response headers that have a say in how a browser runs a page. */
export const PAGE_HEADERS = [
  'content-security-policy',
  'referrer-policy',
  'permissions-policy',
  'content-language',
  'last-modified',
  'link',
  'cross-origin-opener-policy',
  'cross-origin-embedder-policy',
  'origin-agent-cluster',
];

export interface BrowserSetup {
  executable: string;
  /** An existing folder for the browser's profile. */
  tempDir: string;
  /** Whether any page may need its fonts. */
  loadsFonts: boolean;
  /** Whether each page is to ask for all that it needs, and to take nothing from its tab's cache. */
  recordsRequests: boolean;
}

/** A page whose document a spider has fetched, to be run in a tab. */
export interface RenderTask extends Pick<RenderSettings, 'wait' | 'click' | 'scroll' | 'actions'> {
  id: number;
  /** Tells apart the crawls that share a browser. They never share a tab. */
  owner: number;
  /** Whether images and fonts are fetched. If not, each image is a blank one. */
  loadsAssets: boolean;
  url: string;
  /** Without Content-Encoding. A login page has none, and the browser asks for it. */
  body?: Uint8Array;
  headers: Record<string, string>;
  userAgent: string;
  language: string;
  cookies: SavedCookie[];
  /** What a login holds for the page's origin. */
  storage?: WebStorage;
  login?: BrowserLogin;
  /** Whether the page is to tell of its kind. */
  isSample?: boolean;
  /** Only frames show the page, so it may be blank by design. */
  isFrame?: boolean;
  isSecondTry?: boolean;
  takesScreenshot?: boolean;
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

/** What a rendered page tells of its kind. */
export interface Sample {
  /** Whether its scripts changed its text, added links or asked for data. */
  hasGained: boolean;
  /** The URLs that it loaded, and that its HTML does not name. */
  loaded: string[];
  /** The ids, classes, attributes and tags that its scripts looked for, and that it lacks. */
  sought: string[];
  /** The words of its scripts that may be ids or classes. */
  named: string[];
}

export interface Snapshot {
  html: Uint8Array;
  /** A `LiveTree` as JSON. */
  tree: string;
  asksPassword: boolean;
  sample: Sample | undefined;
  screenshot: Uint8Array | undefined;
  /** With the URL at which the actions ended, if they led to another page. */
  actions: { results: ActionResults; url: string | undefined } | undefined;
  /** By origin, for a task that has `storage` or `login`. */
  storage: Record<string, WebStorage> | undefined;
  /** The URLs to which the page's scripts tried to navigate. */
  destinations: string[];
  /** With `isGuarded`: the URLs of the links whose click handlers ask for confirmation. */
  askingLinks: string[];
  scriptErrors: string[];
  warnings: string[];
}

/** A cookie that a script has set or removed, as a Set-Cookie header and a URL that could have sent it. */
export interface ScriptCookie {
  url: string;
  text: string;
}

/** All that a WebSocket's connection needs. */
export interface SocketPermit {
  /** With http or https. */
  url: string;
  site: SiteProfile;
  headers: Record<string, string>;
  proxy: Settings['proxy'];
  publicOnly: boolean;
}

export interface BrowserRequest {
  url: string;
  method: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: string | undefined;
  /**
   * How other pages may share the response. `code` is a script, style sheet, image or font, and `data` is anything
   * else that the page asks for the first time.
   */
  sharing: 'code' | 'data' | 'none';
  newCookies: ScriptCookie[];
  /** The name=value pairs of the request's cookies that this page has set. Another tab may set them otherwise. */
  ownCookies: string[];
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
  /** Closes the owner's tabs, which fails the pages in them. */
  release(owner: number): Promise<void>;
  close(): Promise<void>;
}

/** What the main thread does for the browser's thread. */
export interface RenderHost {
  load(taskId: number, request: BrowserRequest): Promise<BrowserResponse | Failure>;
  permitSocket(taskId: number, url: string): Promise<SocketPermit | Failure>;
  /** Why a message to a WebSocket is not to be sent. */
  refuseMessage(taskId: number, url: string, message: string): Promise<Failure | undefined>;
  acceptCookies(taskId: number, cookies: ScriptCookie[]): Promise<unknown>;
  warn(message: string): void;
}

export function failure(cause: Cause, reason: Reason, status: number | null = null): Failure {
  return { cause, reason, status };
}
