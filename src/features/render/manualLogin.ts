import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Cookie, LaunchOptions, Page } from 'playwright-core';
import type { Log } from '../../api/plugin.js';
import type { Credentials, Settings } from '../../config/settings.js';
import type { WebStorage } from '../../engine/Feature.js';
import { readStorage } from './inPage/storage.js';
import { launchFailure, launchProblem, launchSandboxed } from './launch.js';

const POLL_MS = 200;
const MOST_READ_MS = 2000;

export interface ManualLogin {
  url: string;
  auth: Credentials | null;
  executable: string;
  proxy: Settings['proxy'];
  /** Resolves when the user presses Enter in the terminal. */
  entered: Promise<void>;
  signal: AbortSignal;
  log: Log;
}

function proxyOptions(proxy: Settings['proxy']): LaunchOptions {
  if (typeof proxy === 'string') return proxy === 'none' ? { args: ['--no-proxy-server'] } : {};
  const { host, port, auth } = proxy;
  const server = `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
  return { proxy: { server, username: auth?.user, password: auth?.password } };
}

/** A page that is on its way to another address is read once it has arrived. */
async function storageOf(page: Page): Promise<Record<string, WebStorage>> {
  const read = (): Promise<Record<string, WebStorage>> => page.evaluate(readStorage);
  return read()
    .catch(() => page.waitForLoadState().then(read))
    .catch(() => ({}));
}

/** Opens a visible browser with an empty profile, and resolves to its cookies and storage when the user is through with it. */
export async function manualLogin({
  url,
  auth,
  executable,
  proxy,
  entered,
  signal,
  log,
}: ManualLogin): Promise<{ cookies: Cookie[]; storage: Record<string, WebStorage> }> {
  const { chromium } = await import('playwright-core');
  const launch = (options: LaunchOptions): Promise<Browser> =>
    chromium.launch({ ...options, ...proxyOptions(proxy), headless: false });
  const browser = await launchSandboxed(executable, launch, log.warn).catch((error: unknown) => {
    throw launchFailure(executable, error);
  });
  try {
    const httpCredentials = auth
      ? { username: auth.user, password: auth.password, origin: new URL(url).origin }
      : undefined;
    const context = await browser.newContext({ viewport: null, httpCredentials });
    const page = await context.newPage();
    page.on('dialog', () => undefined);
    await page.goto(url, { waitUntil: 'commit' }).catch((error: unknown) => {
      if (!page.isClosed()) log.warn(`The page did not open: ${launchProblem(error)}`);
    });
    log.info('Log in in the browser. Then press Enter here, or close its window.');
    let cookies: Cookie[] = [];
    const storage: Record<string, WebStorage> = {};
    // Both are read on each poll, since they are lost once the user quits the browser.
    for (let isOver = false; !isOver; ) {
      isOver = await Promise.race([entered.then(() => true), sleep(POLL_MS, false)]);
      isOver ||= signal.aborted || context.pages().length === 0 || !browser.isConnected();
      cookies = await context.cookies().catch(() => cookies);
      // A page that shows a dialog does not answer.
      const reads = context.pages().map(async (one) => Object.assign(storage, await storageOf(one)));
      await Promise.race([Promise.all(reads), sleep(MOST_READ_MS, undefined, { ref: false })]);
    }
    return { cookies, storage };
  } finally {
    await browser.close();
  }
}
