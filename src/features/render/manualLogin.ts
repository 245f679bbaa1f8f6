import { setTimeout as sleep } from 'node:timers/promises';
import type { Cookie, LaunchOptions } from 'playwright-core';
import type { Log } from '../../api/plugin.js';
import type { Credentials, Settings } from '../../config/settings.js';
import { launchProblem, launchSandboxed } from './launch.js';

const POLL_MS = 200;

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

/** Opens a visible browser with an empty profile, and resolves to its cookies when the user is through with it. */
export async function manualLogin({
  url,
  auth,
  executable,
  proxy,
  entered,
  signal,
  log,
}: ManualLogin): Promise<Cookie[]> {
  const { chromium } = await import('playwright-core');
  const launch = (options: LaunchOptions) => chromium.launch({ ...options, ...proxyOptions(proxy), headless: false });
  const browser = await launchSandboxed(executable, launch, log.warn).catch((error: unknown) => {
    throw new Error(`The browser ${executable} did not start: ${launchProblem(error)}`);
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
    // Cookies are read on each poll, since they are lost once the user quits the browser.
    for (let isOver = false; !isOver; ) {
      isOver = await Promise.race([entered.then(() => true), sleep(POLL_MS, false)]);
      isOver ||= signal.aborted || context.pages().length === 0 || !browser.isConnected();
      cookies = await context.cookies().catch(() => cookies);
    }
    return cookies;
  } finally {
    await browser.close();
  }
}
