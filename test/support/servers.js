// Real PostgreSQL and Redis processes on free loopback ports, each with a folder of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './port.js';

export const PASSWORD = 'hunter2-secret';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const folders = [
  ...process.env.PATH.split(delimiter),
  ...(existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : []).map((name) =>
    join(DEBIAN_VERSIONS, name, 'bin'),
  ),
];

export const programPath = (name) => folders.map((folder) => join(folder, name)).find((path) => existsSync(path));

/** tap's `skip` option for a test that needs these programs. With JSPIDER_TEST_ALL=1 a missing one is an error. */
export function unlessInstalled(...programs) {
  const missing = programs.filter((name) => !programPath(name));
  if (missing.length === 0) return {};
  const message = `needs ${missing.join(' and ')} (apt-get install postgresql redis-server)`;
  if (process.env.JSPIDER_TEST_ALL === '1') throw new Error(`This test ${message}`);
  console.error(`Skipped: a test that ${message}`);
  return { skip: message };
}

class ServerProcess {
  constructor({ url, folder, command, ready, stopSignal, account }) {
    Object.assign(this, { url, folder, command, ready, stopSignal, account });
  }

  /** Also after `stop`, on the same port and folder. */
  async start() {
    const [program, ...args] = this.command;
    this.child = spawn(programPath(program), args, { cwd: this.folder, env: { LC_ALL: 'C' }, ...this.account });
    this.ended = once(this.child, 'exit');
    let log = '';
    await new Promise((resolve, reject) => {
      const hear = (text) => {
        log += text;
        if (log.includes(this.ready)) resolve();
      };
      this.child.stdout.on('data', hear);
      this.child.stderr.on('data', hear);
      this.ended.then(() => reject(new Error(`${program} did not start: ${log}`)), reject);
    });
    return this;
  }

  /** Without warning, as in a crash. */
  async stop() {
    this.child.kill(this.stopSignal);
    await this.ended;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** PostgreSQL refuses to run as root. */
export function unprivileged() {
  if (process.getuid() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** `durable` leaves fsync on, as a benchmark must. */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'jspider-postgres-'));
  const account = unprivileged();
  if (account) chownSync(folder, account.uid, account.gid);
  writeFileSync(join(folder, 'password'), PASSWORD, { mode: 0o644 });
  const options = [
    '-D',
    'data',
    '-U',
    'jspider',
    '--pwfile=password',
    '--auth=scram-sha-256',
    '-E',
    'UTF8',
    '--no-sync',
  ];
  execFileSync(programPath('initdb'), options, { cwd: folder, env: { LC_ALL: 'C' }, ...account });
  const port = await freePort();
  return new ServerProcess({
    url: `postgres://jspider:${PASSWORD}@127.0.0.1:${port}/postgres`,
    folder,
    command: ['postgres', '-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', '', ...(durable ? [] : ['-F'])],
    ready: 'ready to accept connections',
    stopSignal: 'SIGQUIT',
    account,
  }).start();
}

/** It saves nothing, so a restart loses everything. */
export async function startRedis() {
  const port = await freePort();
  return new ServerProcess({
    url: `redis://:${PASSWORD}@127.0.0.1:${port}`,
    folder: mkdtempSync(join(tmpdir(), 'jspider-redis-')),
    command: ['redis-server', '--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', PASSWORD],
    ready: 'Ready to accept connections',
    stopSignal: 'SIGKILL',
  }).start();
}
