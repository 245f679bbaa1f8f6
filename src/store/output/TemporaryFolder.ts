import { lstatSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { codeOf } from '../../api/errors.js';

const open = new Set<string>();

const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** A killed process cannot remove its folders, which may hold pages from behind a login. */
function removeAbandoned(prefix: string): void {
  for (const name of readdirSync(tmpdir()).filter((name) => name.startsWith(prefix))) {
    const path = join(tmpdir(), name);
    const isOwn = lstatSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0);
    if (isOwn && hasEnded(Number.parseInt(name.slice(prefix.length), 10))) remove(path);
  }
}

let isStarted = false;

/** A private folder that goes when the process exits, at the latest. After a kill, the next process that makes one removes it. */
export class TemporaryFolder {
  readonly path: string;

  constructor() {
    // Hosts and containers may share the folder, and each numbers its processes by itself.
    const container = statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino;
    const prefix = `jspider-${crc32(`${hostname()} ${container}`).toString(36)}-`;
    if (!isStarted) {
      isStarted = true;
      removeAbandoned(prefix);
      process.on('exit', () => open.forEach(remove));
    }
    this.path = mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`));
    open.add(this.path);
  }

  remove(): void {
    remove(this.path);
    open.delete(this.path);
  }
}
