import { appendFileSync } from 'node:fs';
import type { Events, PluginContext } from '../../src/index.js';
import { hasContent, placeFile } from './placeFile.js';

const CHUNK_LENGTH = 64 * 1024;

const openFiles = new WeakMap<PluginContext<unknown>, LogFile>();

/** A file that grows with a run's events. An earlier run's file stays until this run has ended. */
export class LogFile {
  #path: string;
  #unwritten = '';

  /** Starts empty, also in a resumed run: a process may have died between a commit and its lines. */
  static async open(name: string, events: Events, context: PluginContext<unknown>): Promise<LogFile> {
    const { output, resumed, crawl } = context;
    const hasEarlier = hasContent(output.claim(name)) && !(resumed && crawl.run === 1);
    const file = new LogFile(name, await output.write(hasEarlier ? `${name}.part` : name, ''));
    events.onIdle(() => file.#flush());
    if (hasEarlier) {
      openFiles.set(context, file);
      // A run that fails calls no `finish`.
      events.on('SpideringSummary', ({ summary }) => summary.outcome !== 'interrupted' && LogFile.finish(context));
    }
    return file;
  }

  /** Moves the plugin's file into the place of the earlier one, or beside it. */
  static async finish(context: PluginContext<unknown>): Promise<void> {
    const file = openFiles.get(context);
    if (!file) return;
    openFiles.delete(context);
    file.#path = await placeFile(file.#path, file.name, context);
  }

  private constructor(
    private readonly name: string,
    path: string,
  ) {
    this.#path = path;
  }

  add(text: string): void {
    this.#unwritten += text;
    if (this.#unwritten.length >= CHUNK_LENGTH) this.#flush();
  }

  #flush(): void {
    const text = this.#unwritten;
    this.#unwritten = '';
    if (text !== '') appendFileSync(this.#path, text);
  }
}
