import type { QueuedRequest } from '../model/QueuedRequest.js';
import type { ThinkerTask } from './protocol.js';

const MOST_WAITING = 1024;
const MOST_WAITING_BYTES = 12 << 20;
const MOST_IN_BATCH = 64;
const MOST_BATCH_BYTES = 2 << 20;
/** Batches are sized to take about this long, so that costly pages travel alone. */
const BATCH_MS = 40;

export interface Submission {
  /** What is stored of the page, for a feature that reads it. */
  stored?: Pick<QueuedRequest, 'copy' | 'flags'>;
  task: ThinkerTask;

  /** The most thinkers that the task's site may hold. */
  share?: { site: string; thinkers: number };
  /** A task that holds its thread for longer is failed, and the thread is ended. */
  timeLimit?: { ms: number; reason: string };
  /** The task runs while nothing else does, so that a thread's death can have no other cause. */
  alone?: boolean;
}

/** The length of a page's body in shared memory. Any other task may be long, and goes in a batch of its own. */
function sharedBytes({ task }: Submission): number | undefined {
  return task.type === 'page' && task.payload && 'memory' in task.payload ? task.payload.length : undefined;
}

/** The tasks that wait for a thinker, dealt into batches within each site's share. */
export class ThinkerQueue<Task extends Submission> {
  /** The batches that have been taken and are not finished. */
  readonly running = new Set<Task[]>();
  #submissions: Task[] = [];
  #bytes = 0;
  #msPerTask = BATCH_MS;

  get length(): number {
    return this.#submissions.length;
  }

  get isFull(): boolean {
    return this.length >= MOST_WAITING || this.#bytes >= MOST_WAITING_BYTES;
  }

  get fillsBatch(): boolean {
    return this.length >= this.#batchLength || this.#bytes >= MOST_BATCH_BYTES;
  }

  get #batchLength(): number {
    return Math.min(MOST_IN_BATCH, BATCH_MS / this.#msPerTask);
  }

  add(submission: Task): void {
    this.#submissions.push(submission);
    this.#bytes += sharedBytes(submission) ?? 0;
  }

  /** Takes at most one `parts`th of the waiting tasks. A task that has to run alone holds up the tasks behind it. */
  takeBatch(parts: number): Task[] {
    const running = [...this.running];
    if (running[0]?.[0].alone) return [];
    const busySites = running.flatMap((submissions) => [...new Set(submissions.map(({ share }) => share?.site))]);
    const most = Math.min(this.#batchLength, this.length / parts);
    const batch: Task[] = [];
    let bytes = 0;
    let isFull = false;
    this.#submissions = this.#submissions.filter((submission) => {
      const { alone = false, share } = submission;
      const length = sharedBytes(submission);
      isFull ||= alone && running.length + batch.length > 0;
      if (isFull || (length === undefined && batch.length > 0)) return true;
      if (share && busySites.filter((site) => site === share.site).length >= share.thinkers) return true;
      batch.push(submission);
      bytes += length ?? 0;
      isFull = alone || length === undefined || batch.length >= most || bytes >= MOST_BATCH_BYTES;
      return false;
    });
    this.#bytes -= bytes;
    if (batch.length > 0) this.running.add(batch);
    return batch;
  }

  /** Empties the queue. */
  takeAll(): Task[] {
    this.#bytes = 0;
    return this.#submissions.splice(0);
  }

  /** Ends a batch of which the first `done` tasks have run. The others go back to the head of the queue. */
  finished(batch: Task[], done: number, tookMs: number): void {
    this.running.delete(batch);
    this.#msPerTask += (tookMs / done - this.#msPerTask) * 0.3;
    const unstarted = batch.slice(done);
    this.#submissions.unshift(...unstarted);
    for (const submission of unstarted) this.#bytes += sharedBytes(submission) ?? 0;
  }
}
