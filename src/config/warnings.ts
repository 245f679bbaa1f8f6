import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { closest } from './closest.js';
import { shownPath } from './propertyFile.js';
import type { Layer } from './setting.js';
import type { Setting } from './settings.js';

const STEMS = ['jspider', 'plugin', 'sites'];

/** A warning for each file that looks meant for us, and is not read because of its name. */
export function strayFiles(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    if (STEMS.some((stem) => name === `${stem}.properties`)) return [];
    const stem = /^(\w+)\.properties(\.txt)?$/i.exec(name)?.[1];
    const likely = stem && closest(stem, STEMS);
    if (!likely) return [];
    return `${shownPath(join(folder, name))} is not read. Did you mean to name it ${likely}.properties?`;
  });
}

/** A warning for each line that is valid, but seldom means what its author thinks. It shows no value. */
export function doubtfulLines(layer: Layer): string[] {
  const warnings: string[] = [];
  const earlier = new Map<string, Setting>();
  for (const setting of layer) {
    const { key, source, written, value } = setting;
    if (/^(["']).*\1$/.test(written ?? value)) warnings.push(`${source}: the quotes are part of the value of ${key}.`);
    if (/\s#\s/.test(written ?? value)) {
      warnings.push(`${source}: the # is part of the value of ${key}. A comment needs a line of its own.`);
    }
    // In sites.properties, `host:80` and `host:81` arrive with one key.
    const previous = /^(jspider|site|plugin)\./.test(key) ? earlier.get(key) : undefined;
    if (previous && previous.value !== value)
      warnings.push(`${source}: ${key} is set again, so ${previous.source} has no effect.`);
    earlier.set(key, setting);
  }
  return warnings;
}
