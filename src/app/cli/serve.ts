import { serve } from '../serve/server.js';
import { abortOnSignals, exitCodeOf, exitSoon } from './exit.js';
import type { Overrides } from './options.js';
import { terminalLog } from './terminal.js';

export interface ServeFlags {
  port: number;
  host: string;
  out: string;
  config?: string;
  define?: Overrides;
  quiet?: boolean;
}

export async function runServer({ port, host, out, config, define, quiet }: ServeFlags): Promise<void> {
  const [log, signal] = [terminalLog(quiet ? 'quiet' : 'normal'), abortOnSignals()];
  const token = process.env.JSPIDER_TOKEN?.trim() || undefined;
  await serve({ host, port, outDir: out, configuration: config, overrides: define, token, log }, signal);
  process.exitCode = exitCodeOf(signal.reason);
  exitSoon();
}
