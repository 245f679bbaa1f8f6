import type { SpiderEvent } from '../../src/index.js';
import { grouped } from './summary.js';

const BAR_WIDTH = 20;
const RATE_WINDOW_MS = 3000;

function poolLine({ name, size, busy }: SpiderEvent<'ThreadPoolMonitor'>): string {
  const bar = '█'.repeat(Math.round(busy * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  return `${name.padEnd(10)}${bar} ${String(Math.round(busy * 100)).padStart(3)}% of ${size} busy`;
}

/** A few lines at the foot of the terminal. Whatever else the process prints appears above them. */
export class LiveView {
  readonly #lines = new Map([['progress', 'starting']]);
  readonly #history: { at: number; done: number }[] = [];
  readonly #write = process.stderr.write.bind(process.stderr);
  readonly #restore: (() => void)[] = [];
  #shown = 0;

  constructor() {
    for (const stream of [process.stdout, process.stderr]) {
      const { write } = stream;
      stream.write = (...args: unknown[]): boolean => {
        this.#erase();
        return Reflect.apply(write, stream, args);
      };
      this.#restore.push(() => Object.assign(stream, { write }));
    }
  }

  pool(event: SpiderEvent<'ThreadPoolMonitor'>): void {
    this.#lines.set(event.name, poolLine(event));
    this.#draw();
  }

  progress({ done, waiting, running, errors }: SpiderEvent<'SchedulerMonitor'>): void {
    const at = performance.now();
    this.#history.push({ at, done });
    while (this.#history.length > 2 && at - this.#history[0].at > RATE_WINDOW_MS) this.#history.shift();
    const [first] = this.#history;
    const rate = grouped(((done - first.done) * 1000) / (at - first.at || 1));
    const counts = `${grouped(done)} done   ${grouped(waiting + running)} queued`;
    this.#lines.set('progress', `${counts}   ${rate} a second   ${grouped(errors)} errors`);
    this.#draw();
  }

  close(): void {
    this.#erase();
    for (const restore of this.#restore.splice(0)) restore();
  }

  #erase(): void {
    if (this.#shown > 0) this.#write(`\r\x1b[${this.#shown}A\x1b[J`);
    this.#shown = 0;
  }

  #draw(): void {
    // A line that wraps would not be erased whole.
    const width = (process.stderr.columns || 80) - 1;
    const text = [...this.#lines.values()].map((line) => `${line.slice(0, width)}\x1b[K\n`).join('');
    this.#write(`${this.#shown > 0 ? `\r\x1b[${this.#shown}A` : ''}${text}`);
    this.#shown = this.#lines.size;
  }
}
