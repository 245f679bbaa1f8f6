import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ConfigError } from '../../api/errors.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Chrome's installers for macOS and Windows leave the PATH alone. */
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const ADVICE =
  'Install Chromium or Chrome (on Debian: apt install chromium), or set jspider.render.browser to its path. ' +
  'jspider never downloads one.';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of the browser: the configured one, or else the first on the PATH. */
export function lookForBrowser(configured: string | null): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name));
  return (configured === null ? [...NAMES.flatMap(onPath), ...USUAL_PLACES] : [configured]).find(isProgram);
}

export function findBrowser(configured: string | null): string {
  const found = lookForBrowser(configured);
  if (found) return found;
  const problem =
    configured === null
      ? 'A browser is needed, and none is on the PATH.'
      : `jspider.render.browser is ${configured}, which is no program.`;
  throw new ConfigError(`${problem} ${ADVICE}`);
}
