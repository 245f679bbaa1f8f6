import type { LaunchOptions } from 'playwright-core';
import { messageOf } from '../../api/errors.js';

const LACKS_SANDBOX = /sandbox|namespace/i;

/**
 * The cause of a failed launch, from the browser's last error line. Playwright's message holds the whole command line.
 */
export function launchProblem(error: unknown): string {
  const [first, ...rest] = messageOf(error).split('\n');
  const lastError = rest.findLast((line) => line.includes('[err]'))?.replace(/.*\[err\]\s*/, '');
  return `${first.replace(/^browserType\.\w+: /, '')}${lastError ? ` (${lastError.slice(0, 300)})` : ''}`;
}

/** Starts a browser in its sandbox, or without one where the system allows none. Signals stay jspider's to handle. */
export async function launchSandboxed<T>(
  executablePath: string,
  launch: (options: LaunchOptions) => Promise<T>,
  warn: (message: string) => void,
): Promise<T> {
  const options = { executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  let obstacle = 'Chromium has none for root';
  if (process.getuid?.() !== 0) {
    try {
      return await launch({ ...options, chromiumSandbox: true });
    } catch (error) {
      if (!LACKS_SANDBOX.test(messageOf(error).replace(/<launching>.*/g, ''))) throw error;
      obstacle = 'this system does not allow it';
    }
  }
  const browser = await launch({ ...options, chromiumSandbox: false });
  warn(`The browser runs without its sandbox, since ${obstacle}. Open only sites that you trust.`);
  return browser;
}

export function launchFailure(executable: string, error: unknown): Error {
  return new Error(`The browser ${executable} did not start: ${launchProblem(error)}`);
}
