import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ConfigError, messageOf } from '../../api/errors.js';
import { webStart } from '../../config/sites/startingPoint.js';
import type { Terminal } from '../../engine/Feature.js';
import { fragmentOf } from '../../model/url/target.js';
import { findBrowser } from './findBrowser.js';
import { manualLogin } from './manualLogin.js';
import { RENDERERS } from './settings.js';

/** Runs first, so that the user does not log in for nothing. */
function checkWritable(file: string): void {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is no file');
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw new ConfigError(`--save cannot write ${file}: ${messageOf(error)}.`);
  }
}

/** A file that is there already may be readable by others, so it is replaced and not written into. */
function savePrivately(file: string, text: string): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { mode: 0o600, flag: 'wx' });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export async function logIn(
  typed: string,
  { save, define }: { save: string; define?: Record<string, string> },
  terminal: Terminal,
): Promise<void> {
  const { url, auth } = webStart(typed.trim(), 'The URL');
  const file = resolve(save);
  checkWritable(file);
  const settings = terminal.settingsWith(define ?? {});
  const executable = findBrowser(settings.valuesOf(RENDERERS).browser);
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new ConfigError(
      'jspider login opens a window, and there is no display. Run it on a desktop, and copy the file here.',
    );
  }
  const [log, signal] = [terminal.log(), terminal.abortOnSignals()];
  const entered = new Promise<void>((done) => process.stdin.once('data', () => done()));
  const login = { url: url + fragmentOf(typed.trim()), auth, executable, proxy: settings.proxy, entered, signal, log };
  const { cookies, storage } = await manualLogin(login).finally(() => process.stdin.destroy());
  if (signal.aborted) {
    terminal.endInterrupted(signal);
    return;
  }
  const itemsOf = (items: Record<string, string>): object[] =>
    Object.entries(items).map(([name, value]) => ({ name, value }));
  const origins = Object.entries(storage)
    .map(([origin, { local, session }]) => ({ origin, localStorage: itemsOf(local), sessionStorage: itemsOf(session) }))
    .filter(({ localStorage, sessionStorage }) => localStorage.length + sessionStorage.length > 0);
  const hosts = [...new Set(cookies.map(({ domain }) => domain.replace(/^\./, '')))].join(', ');
  const stored = origins.map(({ origin }) => origin).join(', ');
  const saved = [hosts && `the cookies of ${hosts}`, stored && `the local storage of ${stored}`]
    .filter(Boolean)
    .join(' and ');
  if (!saved) throw new Error(`The browser was given no cookie and stored nothing, so ${save} is not written.`);
  savePrivately(file, `${JSON.stringify({ cookies, origins }, null, 2)}\n`);
  log.info(`Saved ${saved}. To crawl logged in, add --cookies ${save}${stored && ', and --render for the storage'}`);
}
