import { messageOf, PageLimitError } from '../api/errors.js';
import type { Plugin } from '../api/plugin.js';
import type { ModuleRef } from '../config/components/importModule.js';
import { PageReader, type ThinkingPlugin } from './PageReader.js';
import type { ThinkerSetup, ThinkerTask, ThinkResult } from './protocol.js';
import type { ThinkerPart } from './ThinkerPart.js';

export interface ThinkerLoaders {
  /** `number` counts the setup's plugins from 1. */
  plugin(ref: ModuleRef, number: number): Promise<Plugin>;
  part(feature: string): Promise<{ default: ThinkerPart }> | undefined;
}

/** Performs the tasks of one setup, on whatever thread it is. */
export class Thinker {
  readonly #reader: PageReader;

  static async load(setup: ThinkerSetup, load: ThinkerLoaders): Promise<Thinker> {
    const plugins = new Map<number, ThinkingPlugin>();
    const parts = new Map<string, ThinkerPart>();
    for (const { index, ref, config, types } of setup.plugins) {
      plugins.set(index, { plugin: await load.plugin(ref, plugins.size + 1), config, types });
    }
    for (const name of setup.features) {
      const part = await load.part(name);
      if (part) parts.set(name, part.default);
    }
    return new Thinker(setup, plugins, parts);
  }

  private constructor(
    { mount }: ThinkerSetup,
    private readonly plugins: Map<number, ThinkingPlugin>,
    private readonly parts: Map<string, ThinkerPart>,
  ) {
    this.#reader = new PageReader([...plugins.values()], mount, [...parts.values()]);
  }

  async perform(task: ThinkerTask): Promise<ThinkResult> {
    try {
      if (task.type === 'page') return { value: await this.#reader.read(task) };
      const { worker, input } = task;
      if (typeof worker === 'string') return { value: await this.parts.get(worker)?.work?.(input as never) };
      const { plugin, config } = this.plugins.get(worker) as ThinkingPlugin;
      // piscina would never settle a task whose result cannot be cloned.
      return { value: structuredClone(await plugin.work?.(input as never, config)) };
    } catch (error) {
      return { error: messageOf(error), pastLimit: error instanceof PageLimitError };
    }
  }
}
