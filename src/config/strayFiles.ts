import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { closest } from './closest.js';
import { shownPath } from './propertyFile.js';

const TOP_FILES = ['jspider.properties', 'plugin.properties', 'sites.properties'];

/** A warning for each file that looks meant for us, and is not read because of its name. */
export function strayFiles(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    if (TOP_FILES.includes(name) || !/^\w+\.properties(\.txt)?$/i.test(name)) return [];
    const likely = closest(name.replace(/\.txt$/i, ''), TOP_FILES);
    return likely ? `${shownPath(join(folder, name))} is not read. Did you mean to name it ${likely}?` : [];
  });
}
