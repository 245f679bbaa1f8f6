import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import type { Body, PluginContext } from '../../src/index.js';
import type { Targets } from './Addresses.js';
import { headerOf, withBodies } from './bodies.js';
import { inheritsEncoding } from './charset.js';
import { mayHoldLinks, withExtension } from './extensions.js';
import type { Plan } from './plan.js';
import { replaceWithCopy } from './replaceFile.js';
import type { Saved } from './survey.js';
import type { BatchResult, DocumentBatch, DocumentJob } from './writeDocuments.js';

/** A larger document is copied as it is, because rewriting holds it in memory. */
const MOST_REWRITTEN_BYTES = 32 << 20;
const BATCH_BYTES = 2 << 20;
const MOST_IN_BATCH = 64;
const MOST_AT_ONCE = 16;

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

function share({ manifest, fragments }: Targets): Uint8Array {
  const bytes = serialize({ manifest, fragments });
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

/** Brings the files of a plan up to date: documents on the thinkers, and everything else by copying. */
export class MirrorWriter {
  readonly #result: BatchResult = { written: 0, problems: [], pageEncodings: new Set() };
  readonly #running = new Set<Promise<void>>();
  readonly #shared: Omit<DocumentBatch, 'jobs' | 'pageEncodings'>;
  #jobs: DocumentJob[] = [];
  #jobBytes = 0;

  /** Without `targets`, links stay as they are. */
  constructor(
    private readonly context: Pick<PluginContext, 'crawl' | 'output' | 'work' | 'log'>,
    private readonly root: string,
    targets: Targets | undefined,
  ) {
    this.#shared = {
      id: randomUUID(),
      targets: targets ? share(targets) : null,
      strippedParams: context.crawl.strippedParams,
    };
  }

  /** A file that cannot be written does not stop the others. */
  async write({ saved, manifest }: Plan): Promise<BatchResult> {
    // What a sheet or script has to declare depends on the pages, so those come first.
    await this.#writeAll(
      saved.filter(({ mime }) => !inheritsEncoding(mime)),
      manifest,
    );
    await this.#writeAll(
      saved.filter(({ mime }) => inheritsEncoding(mime)),
      manifest,
    );
    return this.#result;
  }

  async #writeAll(saved: Saved[], manifest: Plan['manifest']): Promise<void> {
    // The documents of one folder share most of their links, so they go to the thinkers together.
    const byFolder = new Map<string, Saved[]>();
    for (const resource of saved) {
      const folder = (manifest.get(resource.url) as string).replace(/[^/]*$/, '');
      if (!byFolder.get(folder)?.push(resource)) byFolder.set(folder, [resource]);
    }
    for (const [resource, body] of withBodies(this.context.crawl, [...byFolder.values()].flat())) {
      const name = join(this.root, manifest.get(resource.url) as string);
      await body.then((kept) => this.#save(resource, kept, name)).catch(this.#noting(resource.url));
      while (this.#running.size >= MOST_AT_ONCE) await Promise.race(this.#running);
    }
    this.#sendBatch();
    await Promise.all(this.#running);
  }

  async #save({ url, mime, size }: Saved, body: Body | undefined, name: string): Promise<void> {
    if (!body) throw new Error('its body was not kept; crawl again with --fresh');
    const encoded = headerOf(body, 'content-encoding') !== undefined;
    // A download that calls itself HTML is not a page.
    if (mayHoldLinks(mime) && withExtension(name, mime) === name) {
      const source = (size ?? 0) > MOST_REWRITTEN_BYTES ? undefined : encoded ? await decoded(body) : body.file;
      if (source !== undefined) {
        const path = this.context.output.claim(name);
        this.#jobs.push({
          url,
          mime,
          contentType: headerOf(body, 'content-type'),
          encoding: body.encoding,
          source,
          path,
        });
        this.#jobBytes += typeof source === 'string' ? (size ?? 0) : source.length;
        if (this.#jobBytes >= BATCH_BYTES || this.#jobs.length >= MOST_IN_BATCH) this.#sendBatch();
        return;
      }
      if (this.#shared.targets) {
        this.context.log.warn(`${url} is over ${MOST_REWRITTEN_BYTES >> 20} MiB, so its links are not rewritten.`);
      }
    }
    // Some servers call a .gz file's own compression its Content-Encoding.
    const isArchive = /\.(t?gz)$/i.test(name) && /^application\/(x-tar|(x-)?gzip|octet-stream)$/.test(mime ?? '');
    const form = encoded && !(isArchive && (await holdsNoGzip(body))) ? 'decoded' : 'sent';
    this.#start(this.#copy(body, form, name), url);
  }

  async #copy(body: Body, form: 'sent' | 'decoded', name: string): Promise<void> {
    const { output } = this.context;
    const path = output.claim(name);
    const copy = statSync(path, { throwIfNoEntry: false });
    const original = statSync(body.file);
    if (copy && copy.mtimeMs > original.mtimeMs && (form === 'decoded' || copy.size === original.size)) return;
    await (form === 'sent' ? replaceWithCopy(path, body.file) : output.write(path, body.stream(form)));
    this.#result.written++;
  }

  #sendBatch(): void {
    const jobs = this.#jobs;
    if (jobs.length === 0) return;
    this.#jobs = [];
    this.#jobBytes = 0;
    const batch = { ...this.#shared, pageEncodings: [...this.#result.pageEncodings], jobs };
    const done = this.context.work<BatchResult>(batch).then(({ written, problems, pageEncodings }) => {
      for (const encoding of pageEncodings) this.#result.pageEncodings.add(encoding);
      this.#result.written += written;
      this.#result.problems.push(...problems);
    });
    this.#start(done, `${jobs[0].url} and ${jobs.length - 1} more`);
  }

  #start(task: Promise<void>, subject: string): void {
    const running: Promise<void> = task.catch(this.#noting(subject)).finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  #noting(subject: string): (error: Error) => void {
    return (error) => void this.#result.problems.push(`${subject}: ${error.message}`);
  }
}
