import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Events, PluginContext, Resource } from '../../src/index.js';
import { NameTree } from './assignNames.js';
import { downloadExtension } from './downloads.js';
import { Forecast } from './Forecast.js';
import { naturalName } from './fileName.js';
import { MirrorWriter } from './MirrorWriter.js';
import { MANIFEST, UNFINISHED } from './manifest.js';
import { hasWholeBody, inFolderOrder } from './survey.js';

/** Files that are written together share the thinkers' batches. */
const GATHER_MS = 200;
const MOST_AT_ONCE = 1024;

const NOTICE = 'This mirror is not complete, and its files may still change. The same jspider command completes it.\n';

const OUTCOMES = [
  'ResourceDiscovered',
  'ResourceFetched',
  'ResourceFetchError',
  'ResourceForbidden',
  'ResourceIgnoredForFetching',
] as const;

/** Only a new mirror gets drafts. One that has been complete stays as it is until a run is accepted. */
export function isNewMirror({ crawl, output }: PluginContext, root: string): boolean {
  if (crawl.run > 1 || existsSync(join(root, MANIFEST))) return false;
  const ours = output.list();
  return ours.length === 0 || ours.includes(join(root, UNFINISHED));
}

/**
 * Writes files while the crawl goes on, under the names and with the links that are likely. Nothing rests on a draft:
 * the end of the run keeps it, writes it again or removes it, and reports what cannot be written.
 */
export class Drafts {
  readonly writer: MirrorWriter;
  /** The URLs that have answered more than once, as after a second login. */
  readonly refetched = new Set<string>();
  readonly #fetched = new Set<string>();
  readonly #forecast: Forecast;
  readonly #names = new NameTree();
  readonly #waiting: Resource[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> | undefined;
  #isMarked = false;
  #isStopped = false;

  constructor(
    private readonly context: PluginContext,
    private readonly root: string,
    rewrites: boolean,
  ) {
    this.writer = new MirrorWriter(context, root, rewrites);
    this.#forecast = new Forecast(this.writer.targets);
    for (const name of [MANIFEST, UNFINISHED]) this.#names.take(name);
  }

  listen(events: Events): void {
    for (const type of OUTCOMES) events.on(type, ({ resource }) => this.#note(resource, type === 'ResourceFetched'));
    events.on('SpideringStopped', () => this.stop());
  }

  /** Resolves when no file is being written any more. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    await this.#writing;
  }

  #note(resource: Resource, isFetched: boolean): void {
    const { url, requestId } = resource;
    if (this.#isStopped || requestId !== undefined || url.includes('#')) return;
    this.#forecast.note(resource);
    if (!isFetched) return;
    if (this.#fetched.has(url)) this.refetched.add(url);
    else if (hasWholeBody(resource)) this.#waiting.push(resource);
    this.#fetched.add(url);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#timer || this.#isStopped || this.#waiting.length === 0) return;
    const next = (): void => {
      this.#timer = undefined;
      this.#schedule();
    };
    const delay = this.#waiting.length < MOST_AT_ONCE ? GATHER_MS : 0;
    this.#timer = setTimeout(() => {
      this.#writing = this.#write(this.#waiting.splice(0, MOST_AT_ONCE)).then(next, next);
    }, delay);
  }

  async #write(resources: Resource[]): Promise<void> {
    // After a kill, the notice tells the next process that the files here are drafts.
    if (!this.#isMarked) writeFileSync(this.context.output.claim(join(this.root, UNFINISHED)), NOTICE);
    this.#isMarked = true;
    for (const resource of inFolderOrder(resources)) {
      const body = await this.context.crawl.body(resource).catch(() => undefined);
      if (this.#isStopped) break;
      const { url, mime } = resource;
      const download = body && downloadExtension(resource, body);
      if (download) this.#forecast.set(url, { file: naturalName(url, mime, download) });
      const { file } = this.writer.targets.get(url);
      // Which of two URLs gets a name is settled at the end.
      if (body && file && this.#names.withFolders(file) === file && this.#names.take(file)) {
        await this.writer.add(resource, body, file, true);
      }
    }
    await this.writer.flush();
  }
}
