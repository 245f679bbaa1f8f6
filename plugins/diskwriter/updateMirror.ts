import { existsSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { PluginContext } from '../../src/index.js';
import type { Drafts } from './Drafts.js';
import { MirrorWriter } from './MirrorWriter.js';
import { formatManifest, MANIFEST, readManifest, UNFINISHED } from './manifest.js';
import { planMirror } from './plan.js';
import { temporaryOf } from './replaceFile.js';

const MOST_PROBLEMS_SHOWN = 5;

/** Removes the drafts that the plan has no use for, and the half of one that a killed process has left. */
function removeDrafts({ output }: PluginContext, root: string, ours: Set<string>, wanted: string[]): void {
  const kept = new Set(wanted.map((file) => join(root, file)));
  for (const path of ours) {
    if (!path.startsWith(root + sep)) continue;
    if (existsSync(temporaryOf(path))) rmSync(temporaryOf(path));
    if (!kept.has(path)) output.remove(path);
  }
}

/** Makes the tree under `root` match the store. Running it again after any interruption gives the same tree. */
export async function updateMirror(
  context: PluginContext,
  root: string,
  rewrites: boolean,
  drafts?: Drafts,
): Promise<void> {
  const { crawl, output, log } = context;
  await drafts?.stop();
  const manifestPath = output.claim(join(root, MANIFEST));
  const ours = new Set(output.list());
  const onDisk = [...readManifest(manifestPath)].filter(
    ([, file]) => ours.has(join(root, file)) && existsSync(join(root, file)),
  );
  const plan = await planMirror(crawl, new Map(onDisk), await context.hasErrors());
  if (plan.detours.length > 0) {
    const [{ url, end }, ...others] = plan.detours;
    const more = others.length > 0 ? ` (and so for ${others.length} more)` : '';
    log.warn(
      `${url} redirects temporarily to ${end}, so its old file stays${more}. If it has moved for good, use --fresh.`,
    );
  }

  // What is gone leaves first: a new file or folder may need its name.
  const wanted = new Set(plan.manifest.values());
  const outdated = [...new Set(onDisk.map(([, file]) => file))].filter((file) => !wanted.has(file));
  for (const file of outdated) output.remove(join(root, file));
  const hasDrafts = ours.has(join(root, UNFINISHED));
  if (hasDrafts) removeDrafts(context, root, ours, [MANIFEST, UNFINISHED, ...wanted]);

  const writer = drafts?.writer ?? new MirrorWriter(context, root, rewrites);
  const { written, problems } = await writer.write(plan, hasDrafts, drafts?.refetched);
  await output.write(manifestPath, formatManifest(plan.manifest));
  if (problems.length > 0) {
    const shown = problems.slice(0, MOST_PROBLEMS_SHOWN).join('\n');
    throw new Error(`${problems.length} of ${plan.saved.length} files could not be saved:\n${shown}`);
  }
  output.remove(join(root, UNFINISHED));
  const { count, example } = plan.scripted;
  if (count > 0) {
    log.warn(
      `Scripts build ${count === 1 ? example : `${count} pages, such as ${example}`}. The mirror holds what the server ` +
        'sent, without the data that scripts load, so content that needs it will not open offline. To keep it, use the ' +
        'archive job, whose file replays with all that scripts load.',
    );
  }
  const start = plan.manifest.get(crawl.baseUrl);
  const counts = `${wanted.size} in all, ${written} written, ${outdated.length} removed`;
  log.info(`Mirror: ${join(root, start ?? '')} (files: ${counts})`);
}
