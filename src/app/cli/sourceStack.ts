import { existsSync, readFileSync } from 'node:fs';
import { SourceMap, type SourceMapping } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const PLACE = /(?<=\(|at (?:async )?)((?:file:\/\/)?(?:\/|[A-Z]:\\)[^()\n]+\.c?js):(\d+):(\d+)/g;

/** Gives a stack the lines of our source. Node does that only for a process that pays for the maps at its start. */
export function sourceStack(stack: string): string {
  return stack.replace(PLACE, (place, address: string, line: string, column: string) => {
    const map = `${address.startsWith('file:') ? fileURLToPath(address) : address}.map`;
    if (!existsSync(map)) return place;
    const entry = new SourceMap(JSON.parse(readFileSync(map, 'utf8'))).findEntry(Number(line) - 1, Number(column) - 1);
    const { originalSource, originalLine, originalColumn } = entry as SourceMapping;
    return originalSource
      ? `${resolve(dirname(map), originalSource)}:${originalLine + 1}:${originalColumn + 1}`
      : place;
  });
}
