import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { PluginContext } from '../../src/index.js';
import { placeFile } from '../filewriter/placeFile.js';
import { dumpModel, type Snapshot, snapshotOf } from './dumpModel.js';
import { escapeFor } from './model.js';
import { Renderer } from './Renderer.js';
import type { Templates } from './templates.js';

export const DUMP_TEMPLATE = 'dump.vm';

const CHUNK_LENGTH = 64 * 1024;

export interface DumpJob {
  templates: Templates;
  snapshot: Snapshot;
  filename: string;
  temporary: string;
}

/** Runs on a thinker. */
export function renderDump({ templates, snapshot, filename, temporary }: DumpJob): void {
  const file = openSync(temporary, 'w');
  let unwritten = '';
  try {
    new Renderer(templates).render(DUMP_TEMPLATE, dumpModel(snapshot, escapeFor(filename)), (text) => {
      unwritten += text;
      if (unwritten.length < CHUNK_LENGTH) return;
      writeFileSync(file, unwritten);
      unwritten = '';
    });
    writeFileSync(file, unwritten);
  } finally {
    closeSync(file);
  }
}

export async function writeDump(context: PluginContext, templates: Templates, filename: string): Promise<void> {
  const { crawl, output } = context;
  const temporary = output.claim(`${filename}.part`);
  try {
    await context.work({ templates, snapshot: await snapshotOf(crawl), filename, temporary } satisfies DumpJob);
    await placeFile(temporary, filename, context);
  } finally {
    output.remove(temporary);
  }
}
