import { appendFileSync } from 'node:fs';
import { EVENT_TYPES, type Events, type PluginContext, type SpiderEvent } from '../../src/index.js';
import { hasContent, placeFile } from '../filewriter/placeFile.js';
import { eventModel, eventName } from './eventModel.js';
import { escapeFor } from './model.js';
import { Renderer } from './Renderer.js';
import type { Templates } from './templates.js';

const CHUNK_LENGTH = 64 * 1024;

/** For each run, the function that moves its trace into the place of an earlier one. */
const replacements = new WeakMap<PluginContext, () => Promise<void>>();

export async function finishTrace(context: PluginContext): Promise<void> {
  await replacements.get(context)?.();
}

/** Renders each event that has a template of its own, or failing that `default.vm`, into one file. */
export async function trace(
  events: Events,
  context: PluginContext,
  templates: Templates,
  filename: string,
): Promise<void> {
  const renderer = new Renderer(templates);
  const safe = escapeFor(filename);
  const { output, resumed, crawl } = context;
  const hasEarlier = hasContent(output.claim(filename)) && !(resumed && crawl.run === 1);
  let path = await output.write(hasEarlier ? `${filename}.part` : filename, '');
  if (hasEarlier) {
    replacements.set(context, async () => {
      path = await placeFile(path, filename, context);
    });
  }
  let unwritten = '';
  const flush = (): void => {
    const text = unwritten;
    unwritten = '';
    if (text !== '') appendFileSync(path, text);
  };
  const listeners = new Map<string, (event: SpiderEvent) => void>();
  for (const type of EVENT_TYPES) {
    const name = eventName(type);
    const template = [`${name.replace('.', '/')}.vm`, 'default.vm'].find((file) => templates.has(file));
    if (template === undefined) continue;
    const listener = (event: SpiderEvent): void => {
      renderer.render(template, { eventName: name, event: eventModel(event, safe) }, (text) => {
        unwritten += text;
      });
      if (unwritten.length >= CHUNK_LENGTH) flush();
    };
    listeners.set(type, listener);
    events.on(type, listener);
  }
  events.onIdle(flush);
  // An earlier process may have died between a commit and its lines, so its part is written anew from the store.
  for await (const event of resumed ? context.storedEvents() : []) listeners.get(event.type)?.(event);
}
