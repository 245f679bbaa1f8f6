import { EVENT_TYPES, type Events, type PluginContext, type SpiderEvent } from '../../src/index.js';
import { LogFile } from '../filewriter/LogFile.js';
import { eventModel, eventName } from './eventModel.js';
import { escapeFor } from './model.js';
import { Renderer } from './Renderer.js';
import type { Templates } from './templates.js';

/** Renders each event that has a template of its own, or failing that `default.vm`, into one file. */
export async function trace(
  events: Events,
  context: PluginContext,
  templates: Templates,
  filename: string,
): Promise<void> {
  const renderer = new Renderer(templates);
  const safe = escapeFor(filename);
  const file = await LogFile.open(filename, events, context);
  const listeners = new Map<string, (event: SpiderEvent) => void>();
  for (const type of EVENT_TYPES) {
    const name = eventName(type);
    const template = [`${name.replace('.', '/')}.vm`, 'default.vm'].find((path) => templates.has(path));
    if (template === undefined) continue;
    const listener = (event: SpiderEvent): void =>
      renderer.render(template, { eventName: name, event: eventModel(event, safe) }, (text) => file.add(text));
    listeners.set(type, listener);
    events.on(type, listener);
  }
  for await (const event of context.resumed ? context.storedEvents() : []) listeners.get(event.type)?.(event);
}
