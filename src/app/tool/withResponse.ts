import type { Body } from '../../api/records.js';
import { untilInterrupted } from '../cli/exit.js';
import type { Overrides } from '../cli/options.js';
import { terminalLog } from '../cli/terminal.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { type FetchedPage, fetchOne } from '../library/fetchOne.js';

export interface ToolOptions {
  config?: string;
  define?: Overrides;
}

export type ToolResponse = FetchedPage & { body: Body; signal: AbortSignal };

export interface Tool {
  /** Whether the tool also runs for an error response, such as a 404. */
  showsErrors?: boolean;
  use(response: ToolResponse): Promise<void>;
}

/** Fetches `url` for a tool. Throws for anything but a good response, after the tool has shown what it can. */
export function withResponse(url: string, { config, define }: ToolOptions, tool: Tool): Promise<void> {
  return untilInterrupted(async (signal) => {
    const options = { overrides: define, log: terminalLog('quiet'), signal };
    await fetchOne(url, ConfigurationFactory.getConfiguration(config), options, async (fetched) => {
      const { body, resource } = fetched;
      const good = resource.status !== null && resource.status < 300 && resource.state !== 'FETCH_ERROR';
      if (body && (good || tool.showsErrors)) await tool.use({ ...fetched, body, signal });
      if (!body || !good) throw new Error(`${resource.url}: ${resource.reason ?? 'its redirects lead in a circle'}`);
    });
  });
}
