import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Body, PluginContext } from '../../src/index.js';
import { headerOf, withBodies } from './bodies.js';
import { inheritsEncoding } from './charset.js';
import { mayHoldLinks, PAGE_TYPES, withExtension } from './extensions.js';
import type { Plan } from './plan.js';
import { replaceWithCopy } from './replaceFile.js';
import { inFolderOrder, type Saved } from './survey.js';
import { TargetLog } from './TargetLog.js';
import type { DocumentBatch, DocumentJob, DocumentResult } from './writeDocuments.js';

/** A larger document is copied as it is, because rewriting holds it in memory. */
const MOST_REWRITTEN_BYTES = 32 << 20;
const BATCH_BYTES = 2 << 20;
const MOST_IN_BATCH = 64;
const MOST_AT_ONCE = 16;

/** A file that this process has brought up to date. */
interface CurrentFile {
  file: string;
  /** What a rewritten document rests on: the keys of its links' URLs, the log of targets, and the stripped parameters. */
  links?: { keys: Int32Array; logLength: number; strippedParams: string };
  encoding?: string;
}

/** The decoded body, or undefined if it is too large to rewrite. */
async function decoded(body: Body): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body.stream('decoded')) {
    size += chunk.length;
    if (size > MOST_REWRITTEN_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function holdsNoGzip(body: Body): Promise<boolean> {
  for await (const chunk of body.stream('decoded')) return chunk[0] !== 0x1f || chunk[1] !== 0x8b;
  return true;
}

/** Brings files up to date: documents on the thinkers, and everything else by copying. */
export class MirrorWriter {
  readonly targets = new TargetLog();
  /** By URL. */
  readonly #current = new Map<string, CurrentFile>();
  readonly #written = new Set<string>();
  readonly #running = new Set<Promise<void>>();
  #problems: string[] = [];
  #pageEncodings: string[] = [];
  #jobs: DocumentJob[] = [];
  #jobBytes = 0;

  constructor(
    private readonly context: Pick<PluginContext, 'crawl' | 'output' | 'work' | 'log'>,
    private readonly root: string,
    private readonly rewrites: boolean,
  ) {}

  /**
   * Writes the files of a plan, but for drafts that are right. One that cannot be written does not stop the others.
   * With `hasDrafts`, a file on disk may hold another URL's body. `refetched` are the URLs whose drafts may hold an old one.
   */
  async write(
    plan: Plan,
    hasDrafts: boolean,
    refetched: Iterable<string> = [],
  ): Promise<{ written: number; problems: string[] }> {
    const { saved, manifest, fragments, failed } = plan;
    this.targets.replace(manifest, fragments, failed);
    this.#problems = [];
    for (const url of refetched) this.#current.delete(url);
    const due = saved.filter((resource) => !this.#isRight(resource, manifest.get(resource.url) as string));
    // What a sheet or script has to declare depends on the pages, so those come first.
    await this.#writeAll(
      due.filter(({ mime }) => !inheritsEncoding(mime)),
      hasDrafts,
    );
    const pages = saved.filter(({ mime }) => PAGE_TYPES.includes(mime ?? ''));
    this.#pageEncodings = [...new Set(pages.flatMap(({ url }) => this.#current.get(url)?.encoding ?? []))];
    await this.#writeAll(
      due.filter(({ mime }) => inheritsEncoding(mime)),
      hasDrafts,
    );
    const written = saved.filter(({ url }) => this.#written.has(manifest.get(url) as string)).length;
    return { written, problems: this.#problems };
  }

  /** Resolves once there is room for the next. Unless `overwrites`, a copy that is newer than its body is left. */
  async add(resource: Saved, body: Body, file: string, overwrites: boolean): Promise<void> {
    await this.#save(resource, body, file, overwrites).catch(this.#problemWith(resource.url));
    while (this.#running.size >= MOST_AT_ONCE) await Promise.race(this.#running);
  }

  async flush(): Promise<void> {
    this.#sendBatch();
    await Promise.all(this.#running);
  }

  #isRight({ url, mime }: Saved, file: string): boolean {
    const done = this.#current.get(url);
    if (done?.file !== file || !existsSync(join(this.root, file))) return false;
    if (!done.links) return true;
    const { keys, logLength, strippedParams } = done.links;
    const isAsRead = !inheritsEncoding(mime) && strippedParams === this.context.crawl.strippedParams.join('&');
    return isAsRead && !this.targets.hasChanged(keys, logLength);
  }

  async #writeAll(saved: Saved[], overwrites: boolean): Promise<void> {
    const fileOf = ({ url }: Saved): string => this.targets.get(url).file as string;
    for (const [resource, lookedUp] of withBodies(this.context.crawl, inFolderOrder(saved))) {
      const add = (body: Body | undefined): Promise<void> => {
        if (!body) throw new Error('its body was not kept; crawl again with --fresh');
        return this.add(resource, body, fileOf(resource), overwrites);
      };
      await lookedUp.then(add).catch(this.#problemWith(resource.url));
    }
    await this.flush();
  }

  async #save({ url, mime, size }: Saved, body: Body, file: string, overwrites: boolean): Promise<void> {
    const encoded = headerOf(body, 'content-encoding') !== undefined;
    // A download that calls itself HTML is not a page.
    if (mayHoldLinks(mime) && withExtension(file, mime) === file) {
      const source = (size ?? 0) > MOST_REWRITTEN_BYTES ? undefined : encoded ? await decoded(body) : body.file;
      if (source !== undefined) {
        const path = this.context.output.claim(join(this.root, file));
        const contentType = headerOf(body, 'content-type');
        this.#jobs.push({ url, mime, contentType, encoding: body.encoding, source, file, path });
        this.#jobBytes += typeof source === 'string' ? (size ?? 0) : source.length;
        if (this.#jobBytes >= BATCH_BYTES || this.#jobs.length >= MOST_IN_BATCH) this.#sendBatch();
        return;
      }
      if (this.rewrites) {
        this.context.log.warn(`${url} is over ${MOST_REWRITTEN_BYTES >> 20} MiB, so its links are not rewritten.`);
      }
    }
    // Some servers call a .gz file's own compression its Content-Encoding.
    const isArchive = /\.(t?gz)$/i.test(file) && /^application\/(x-tar|(x-)?gzip|octet-stream)$/.test(mime ?? '');
    const form = encoded && !(isArchive && (await holdsNoGzip(body))) ? 'decoded' : 'sent';
    const copied = this.#copy(body, form, file, overwrites).then(() => void this.#current.set(url, { file }));
    this.#track(copied, url);
  }

  async #copy(body: Body, form: 'sent' | 'decoded', file: string, overwrites: boolean): Promise<void> {
    const { output } = this.context;
    const path = output.claim(join(this.root, file));
    const copy = overwrites ? undefined : statSync(path, { throwIfNoEntry: false });
    const original = statSync(body.file);
    if (copy && copy.mtimeMs > original.mtimeMs && (form === 'decoded' || copy.size === original.size)) return;
    await (form === 'sent' ? replaceWithCopy(path, body.file) : output.write(path, body.stream(form)));
    this.#written.add(file);
  }

  #sendBatch(): void {
    const jobs = this.#jobs;
    if (jobs.length === 0) return;
    this.#jobs = [];
    this.#jobBytes = 0;
    const batch: DocumentBatch = {
      targets: this.rewrites ? this.targets.shared : null,
      strippedParams: this.context.crawl.strippedParams,
      pageEncodings: this.#pageEncodings,
      jobs,
    };
    const basis = { logLength: batch.targets?.bytes.length ?? 0, strippedParams: batch.strippedParams.join('&') };
    const done = this.context.work<DocumentResult[]>(batch).then((results) => {
      for (const [index, { problem, isWritten, keys, encoding }] of results.entries()) {
        const { url, file } = jobs[index];
        if (isWritten) this.#written.add(file);
        if (problem === undefined) this.#current.set(url, { file, links: keys && { keys, ...basis }, encoding });
        else this.#problems.push(`${url}: ${problem}`);
      }
    });
    this.#track(done, `${jobs[0].url} and ${jobs.length - 1} more`);
  }

  #track(task: Promise<void>, subject: string): void {
    const running: Promise<void> = task.catch(this.#problemWith(subject)).finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  #problemWith(subject: string): (error: Error) => void {
    return (error) => void this.#problems.push(`${subject}: ${error.message}`);
  }
}
