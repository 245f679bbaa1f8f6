import type { Summary } from '../../api/events.js';
import type { JSpiderOptions } from '../../api/options.js';
import { ConfigurationFactory } from './ConfigurationFactory.js';
import type { PropertiesConfiguration } from './PropertiesConfiguration.js';

/** One crawl. Starting it again resumes it if it is unfinished, and refreshes it otherwise. */
export class JSpider {
  readonly #baseUrl: string;
  readonly #configuration: PropertiesConfiguration;
  readonly #options: JSpiderOptions;

  constructor(
    baseUrl: string | URL,
    configuration: PropertiesConfiguration = ConfigurationFactory.getConfiguration(),
    options: JSpiderOptions = {},
  ) {
    this.#baseUrl = String(baseUrl);
    this.#configuration = configuration;
    this.#options = options;
  }

  /**
   * Rejects, before any request, with a ConfigError for bad usage or with the reason that the store cannot be opened.
   * Whatever happens later, an abort too, is told by the summary's `outcome`, `failures` and `errors`.
   */
  async start({ signal }: { signal?: AbortSignal } = {}): Promise<Summary> {
    // Plugins import this class's module on the thinkers too, where the engine is dead weight.
    const { runJob } = await import('./runJob.js');
    return runJob(this.#baseUrl, this.#configuration, this.#options, { signal });
  }
}
