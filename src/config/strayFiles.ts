import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { closest } from './closest.js';
import { shownPath } from './propertyFile.js';

const STEMS = ['jspider', 'plugin', 'sites'];

/** A warning for each file that looks meant for us, and is not read because of its name. */
export function strayFiles(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    const stem = /^(\w+)\.properties(\.txt)?$/i.exec(name)?.[1];
    const likely = stem && closest(stem, STEMS);
    if (!likely || name === `${likely}.properties`) return [];
    return `${shownPath(join(folder, name))} is not read. Did you mean to name it ${likely}.properties?`;
  });
}
