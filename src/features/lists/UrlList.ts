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
import { INPUT } from './settings.js';
import { TempLines } from './TempLines.js';

const STANDARD_INPUT = '-';
const READ_ERRORS = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EISDIR', 'it is a folder'],
]);

/** The starting points of a crawl that has several. They are read and checked once, and then wait on disk. */
export class UrlList {
  first!: StartingPoint;
  identity!: ListIdentity;
  /** Tells the list's default output folder from those of other lists. Editing the file does not change it. */
  label!: string;
  readonly sites = new ListedSites();
  readonly hosts = new ListedHosts();
  readonly #lines = new TempLines();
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
      list.sites.spansSites = list.#recipients.spanSites;
      list.#seal(typed);
      log.info(`Starting points: ${list.identity.count}. Messages name only the first.`);
      return list;
    } catch (error) {
      list.close();
      throw error;
    }
  }

  *batches(): Iterable<ListedUrl[]> {
    for (const batch of this.#lines.batches()) yield batch.map((line) => [line.slice(1), line[0] === '+']);
  }

  close(): void {
    this.#lines.close();
  }

  readonly #add = (typed: StartingPoint): void => {
    const start = { ...typed, url: withoutParams(typed.url, this.settings.strippedParams) };
    const opensSite = this.sites.add(start);
    if (opensSite) {
      this.hosts.add(originOf(start.url));
      this.#recipients.add(start.url);
    }
    this.first ??= start;
    this.#lines.add(`${opensSite ? '+' : ' '}${start.url}`);
  };

  async #addFile(file: string, log: Log, signal: AbortSignal | undefined): Promise<void> {
    const name = file === STANDARD_INPUT ? 'Standard input' : basename(file);
    const input = file === STANDARD_INPUT ? process.stdin : createReadStream(file);
    const before = this.#lines.count;
    const warn = (message: string): void => log.warn(message);
    try {
      if (signal) addAbortSignal(signal, input);
      await readList(input, { name, column: this.settings.valuesOf(INPUT).column, add: this.#add, warn });
    } catch (error) {
      if (error !== input.errored || signal?.aborted) throw error;
      throw new ConfigError(`The list ${file} cannot be read: ${READ_ERRORS.get(codeOf(error)) ?? messageOf(error)}.`);
    } finally {
      input.destroy();
    }
    if (this.#lines.count === before) throw new ConfigError(`${name} holds no URL.`);
  }

  /** Sets `identity` and `label`. A piped list has no file name, so it is known by its content. */
  #seal(typed: StartingPoint[]): void {
    const { file } = this.settings.valuesOf(INPUT);
    const digest = this.#lines.seal();
    const isPiped = file === STANDARD_INPUT || (file !== null && !statSync(file).isFile());
    const name = file === null ? null : isPiped ? 'stdin' : basename(file);
    const source = isPiped || file === null ? digest : [relative('.', file), ...typed.map(({ url }) => url)].join(' ');
    this.identity = { name, digest, count: this.#lines.count };
    this.label = `${name ?? new URL(this.first.url).hostname}-${crc32(source).toString(16)}`;
  }
}
