import { createReadStream, statSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { crc32 } from 'node:zlib';
import { ConfigError, codeOf, messageOf } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import type { Settings } from '../../config/settings.js';
import { Recipients } from '../../config/sites/Recipients.js';
import { webStart } from '../../config/sites/startingPoint.js';
import type { StartingPoint } from '../../model/fetching.js';
import type { ListIdentity } from '../../model/rows.js';
import { withoutParams } from '../../model/url/stripParams.js';
import { originOf } from '../../model/url/target.js';
import { ListedHosts } from './ListedHosts.js';
import { ListedSites } from './ListedSites.js';
import type { ListedUrl } from './listed.js';
import { readList } from './readList.js';
import { Spool } from './Spool.js';
import { INPUT } from './settings.js';

const STANDARD_INPUT = '-';
const FAULTS = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder'],
]);

/** The starting points of a crawl that has several. They are read and checked once, and then wait on disk. */
export class UrlList {
  first!: StartingPoint;
  identity!: ListIdentity;
  /** Tells its default output folder from other lists'. An edit to a file leaves it the same. */
  label!: string;
  readonly sites = new ListedSites();
  readonly hosts = new ListedHosts();
  readonly #spool = new Spool();
  readonly #recipients: Recipients;

  private constructor(private readonly settings: Settings) {
    this.#recipients = new Recipients(settings.credentials);
  }

  static async read(
    base: StartingPoint | undefined,
    settings: Settings,
    log: Log,
    signal?: AbortSignal,
  ): Promise<UrlList> {
    const { file, urls } = settings.valuesOf(INPUT);
    const list = new UrlList(settings);
    try {
      const typed = [...(base ? [base] : []), ...urls.map((url) => webStart(url, 'The starting point'))];
      for (const start of typed) list.#add(start);
      if (file !== null) await list.#addFile(file, log, signal);
      list.#recipients.check();
      list.sites.areStrangers = list.#recipients.spanSites;
      list.#seal(typed);
      log.info(`Starting points: ${list.identity.count}. The crawl is named after the first.`);
      return list;
    } catch (error) {
      list.close();
      throw error;
    }
  }

  *batches(): Iterable<ListedUrl[]> {
    for (const lines of this.#spool.batches()) yield lines.map((line) => [line.slice(1), line[0] === '+']);
  }

  close(): void {
    this.#spool.close();
  }

  readonly #add = (typed: StartingPoint): void => {
    const start = { ...typed, url: withoutParams(typed.url, this.settings.strippedParams) };
    const opensSite = this.sites.add(start);
    if (opensSite) {
      this.hosts.add(originOf(start.url));
      this.#recipients.add(start.url);
    }
    this.first ??= start;
    this.#spool.add(`${opensSite ? '+' : ' '}${start.url}`);
  };

  async #addFile(file: string, log: Log, signal: AbortSignal | undefined): Promise<void> {
    const name = file === STANDARD_INPUT ? 'Standard input' : basename(file);
    const input = file === STANDARD_INPUT ? process.stdin : createReadStream(file);
    const before = this.#spool.count;
    const warn = (message: string): void => log.warn(message);
    try {
      if (signal) addAbortSignal(signal, input);
      await readList(input, { name, column: this.settings.valuesOf(INPUT).column, add: this.#add, warn });
    } catch (error) {
      if (error !== input.errored || signal?.aborted) throw error;
      throw new ConfigError(`The list ${file} cannot be read: ${FAULTS.get(codeOf(error)) ?? messageOf(error)}.`);
    } finally {
      input.destroy();
    }
    if (this.#spool.count === before) throw new ConfigError(`${name} holds no URL.`);
  }

  /** What comes through a pipe has no name to know it by, so each such list is a crawl of its own. */
  #seal(typed: StartingPoint[]): void {
    const { file } = this.settings.valuesOf(INPUT);
    const digest = this.#spool.seal();
    const isPiped = file === STANDARD_INPUT || (file !== null && !statSync(file).isFile());
    const name = file === null ? null : isPiped ? 'stdin' : basename(file);
    const source = isPiped || file === null ? digest : [relative('.', file), ...typed.map(({ url }) => url)].join(' ');
    this.identity = { name, digest, count: this.#spool.count };
    this.label = `${name ?? new URL(this.first.url).hostname}-${crc32(source).toString(16)}`;
  }
}
