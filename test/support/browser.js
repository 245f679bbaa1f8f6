import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

/** The options of a test that needs a browser. With JSPIDER_TEST_ALL=1, a missing one fails it. */
export const needsBrowser = {
  skip: !executablePath && process.env.JSPIDER_TEST_ALL !== '1' && 'chromium is not on the PATH',
};

/** A Playwright browser that runs until the test ends, and can look up no host name. */
export async function openBrowser(t) {
  if (!executablePath) throw new Error('chromium is not on the PATH');
  const { chromium } = await import('playwright-core');
  const args = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*'];
  const browser = await chromium.launch({ executablePath, args });
  t.teardown(() => browser.close());
  return browser;
}
