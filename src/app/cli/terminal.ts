import { codeOf } from '../../api/errors.js';
import type { Log, Verbosity } from '../../api/plugin.js';
import { printable, printableLines } from '../../model/printable.js';

/** Further lines are indented, so that crawled text in a message cannot pass for a message of its own. */
function say(label: string, message: string): void {
  process.stderr.write(`${label}${String(message).split('\n').map(printable).join('\n  ')}\n`);
}

/** Writes to standard error. Warnings and errors are shown even when quiet. */
export function terminalLog(verbosity: Verbosity = 'normal'): Log {
  return {
    debug: (message) => (verbosity === 'verbose' ? say('', message) : undefined),
    info: (message) => (verbosity === 'quiet' ? undefined : say('', message)),
    warn: (message) => say('warning: ', message),
    error: (message) => say('error: ', message),
  };
}

/** Writes to standard output as fast as its reader takes it. Only a terminal gets control characters spelled out. */
export async function print(texts: Iterable<string> | AsyncIterable<string>): Promise<void> {
  for await (const text of texts) {
    const shown = process.stdout.isTTY ? printableLines(text) : text;
    await new Promise<void>((resolve, reject) =>
      process.stdout.write(shown, (error) => (error ? reject(error) : resolve())),
    );
  }
}

/** For a crawl, whose exit code must not depend on a reader that has seen enough, as `head` does. */
export function printResults(texts: Iterable<string> | AsyncIterable<string>): Promise<void> {
  return print(texts).catch((error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}
