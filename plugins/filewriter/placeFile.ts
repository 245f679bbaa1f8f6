import { renameSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import type { PluginContext } from '../../src/index.js';

export function hasContent(path: string): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** Moves a finished file to its name, or beside an earlier one if this run has failed. Resolves to its path. */
export async function placeFile(temporary: string, name: string, context: PluginContext<unknown>): Promise<string> {
  const { output, log } = context;
  const beside = `${name.slice(0, name.length - extname(name).length)}.failed${extname(name)}`;
  const keepsEarlier = hasContent(output.claim(name)) && (await context.hasErrors());
  if (keepsEarlier) log.warn(`This run failed, so ${name} stays as it was. The run's own is ${beside}.`);
  const path = output.claim(keepsEarlier ? beside : name);
  renameSync(temporary, path);
  output.remove(temporary);
  if (!keepsEarlier) output.remove(beside);
  return path;
}
