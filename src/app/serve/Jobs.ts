import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { ConfigError, codeOf, messageOf } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import { Semaphore } from '../../model/Semaphore.js';
import { removeSharedCrawl } from '../../store/storage/openStorage.js';
import type { SharedEngine } from '../library/SharedEngine.js';
import { ApiError, tooMany } from './ApiError.js';
import { Files } from './Files.js';
import { Job, type JobServices, type JobState } from './Job.js';
import type { Limits } from './settings.js';

const SWEEP_MS = 60_000;

export type NewJob = Omit<JobState, 'id' | 'status' | 'createdAt' | 'bytes'>;

/** SQLite's lock ends with its process, however that ends. */
function lock(outDir: string): Database {
  try {
    mkdirSync(outDir, { recursive: true });
    return new Sqlite(join(outDir, '.serve.lock'), { timeout: 1000 }).exec(
      'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE',
    );
  } catch (error) {
    const why = codeOf(error) === 'SQLITE_BUSY' ? 'another jspider serve uses it' : messageOf(error);
    throw new ConfigError(`${outDir} cannot be the output folder: ${why}. Choose another --out.`);
  }
}

/** The jobs of one output folder: those that wait, run or are kept. */
export class Jobs {
  readonly files: Files;
  readonly #all = new Map<string, Job>();
  readonly #runs = new Map<Job, Promise<void>>();
  readonly #slots: Semaphore;
  readonly #services: JobServices;
  readonly #lock: Database;
  #sweeper: NodeJS.Timeout | undefined;

  constructor(
    outDir: string,
    engine: SharedEngine,
    private readonly limits: Limits,
    log: Log,
  ) {
    this.#lock = lock(outDir);
    this.#slots = new Semaphore(limits.jobs);
    this.files = new Files(outDir);
    this.#services = { outDir, engine, log, files: this.files, diskProblem: this.diskProblem };
    const stored = readdirSync(outDir).flatMap((id) => Job.load(id, this.#services) ?? []);
    for (const job of stored.sort((a, b) => a.state.createdAt - b.state.createdAt)) this.#all.set(job.state.id, job);
  }

  /** Carries on what an earlier process has left, and removes from now on what expires. */
  resume(): void {
    for (const job of this.#all.values()) {
      if (job.isRunning) this.#queue(job);
      else job.notifyWebhook();
    }
    const sweep = (): Promise<void> => this.#sweep().catch((error) => this.#services.log.warn(messageOf(error)));
    this.#sweeper = setInterval(sweep, Math.max(1000, Math.min(SWEEP_MS, this.limits.expiryMs))).unref();
    void sweep();
  }

  get running(): Job[] {
    return [...this.#runs.keys()].filter(({ isRunning }) => isRunning);
  }

  readonly diskProblem = (): string | undefined => {
    let { bytes } = this.files;
    for (const { state } of this.#all.values()) bytes += state.bytes;
    if (bytes < this.limits.diskBytes) return undefined;
    return `The jobs and screenshots take more than ${this.limits.diskBytes} bytes (jspider.serve.disk.max), until some expire.`;
  };

  /** Throws unless a job may be added. */
  checkRoom(): void {
    const { jobs, queue } = this.limits;
    const isFull = this.#runs.size >= jobs + queue && this.running.length >= jobs + queue;
    const problem = isFull
      ? `${jobs} jobs run and ${queue} wait (jspider.serve.jobs, jspider.serve.queue).`
      : this.diskProblem();
    if (problem) throw tooMany(problem);
  }

  add(fields: NewJob): Job {
    this.checkRoom();
    const { idempotencyKey } = fields;
    if (idempotencyKey && [...this.#all.values()].some(({ state }) => state.idempotencyKey === idempotencyKey)) {
      throw new ApiError(409, 'CONFLICT', 'A job with this x-idempotency-key has been accepted already.');
    }
    const job = new Job(
      { ...fields, id: randomUUID(), status: 'scraping', createdAt: Date.now(), bytes: 0 },
      this.#services,
    );
    job.save();
    this.#all.set(job.state.id, job);
    this.#services.log.info(`Job ${job.state.id} is a ${fields.kind} of ${fields.url}.`);
    this.#queue(job);
    return job;
  }

  find(id: string): Job {
    const job = this.#all.get(id);
    if (job && this.expiryOf(job) > Date.now()) return job;
    throw new ApiError(404, 'NOT_FOUND', 'There is no such job. It may have expired.');
  }

  expiryOf({ state }: Job): number {
    return (state.endedAt ?? Date.now()) + this.limits.expiryMs;
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    for (const job of this.#all.values()) job.stop();
    await Promise.all(this.#runs.values());
    for (const { results } of this.#all.values()) results.close();
    this.#lock.close();
  }

  #queue(job: Job): void {
    const running = this.#slots
      .run(() => job.run())
      .catch((error) => this.#services.log.error(`Job ${job.state.id}: ${messageOf(error)}`))
      .finally(() => this.#runs.delete(job));
    this.#runs.set(job, running);
  }

  async #sweep(): Promise<void> {
    const { storage } = this.#services.engine.settings;
    await this.files.removeOlder(Date.now() - this.limits.expiryMs);
    for (const [id, job] of this.#all) {
      if (this.#runs.has(job) || this.expiryOf(job) > Date.now()) continue;
      this.#all.delete(id);
      job.stop();
      job.results.close();
      if (storage.provider === 'postgres') await removeSharedCrawl({ ...storage, crawl: id });
      await rm(job.folder, { recursive: true, force: true });
    }
  }
}
