import { isAbsolute, relative, resolve } from 'node:path';
import type { Page, Plugin, PluginContext } from '../../src/index.js';
import type { Drafts } from './Drafts.js';
import { PAGE_TYPES, SCRIPT_TYPES } from './extensions.js';
import type { DocumentBatch } from './writeDocuments.js';

interface Config {
  output: { folder: string; absolute: boolean };
  rewrite: boolean;
  guess: boolean;
}

let scriptAssets: typeof import('./scriptAssets.js') | undefined;
const draftsOf = new WeakMap<PluginContext<Config>, Drafts>();

function rootOf({ config: { output }, outDir }: PluginContext<Config>): string {
  return output.absolute ? resolve(output.folder) : resolve(outDir, output.folder);
}

const diskwriter: Plugin<Config> = {
  name: 'diskwriter',
  config: {
    output: {
      folder: { format: String, default: '.', doc: "The mirror's folder, inside the output folder." },
      absolute: { format: Boolean, default: false, doc: 'Whether output.folder is a path of its own instead.' },
    },
    rewrite: { format: Boolean, default: true, doc: 'Whether links are rewritten, so that the mirror opens offline.' },
    guess: { format: Boolean, default: true, doc: 'Whether the files that scripts and forms name are looked for.' },
  },
  bodies: true,
  types: [...PAGE_TYPES, ...SCRIPT_TYPES],

  validate({ output: { folder, absolute } }): void {
    if (absolute || !(isAbsolute(folder) || /^\.\.($|[/\\])/.test(relative('.', folder)))) return;
    throw new Error(
      `output.folder "${folder}" is outside the output folder. If that is meant, set output.absolute=true.`,
    );
  },

  async think(page: Page, { guess }): Promise<void> {
    scriptAssets ??= await import('./scriptAssets.js');
    scriptAssets.followScriptAssets(page, guess);
  },

  async work(batch: DocumentBatch): Promise<unknown> {
    return (await import('./writeDocuments.js')).writeDocuments(batch);
  },

  async listen(events, context): Promise<void> {
    const { Drafts, isNewMirror } = await import('./Drafts.js');
    if (!isNewMirror(context, rootOf(context))) return;
    const drafts = new Drafts(context, rootOf(context), context.config.rewrite);
    drafts.listen(events);
    draftsOf.set(context, drafts);
  },

  async finish(context): Promise<void> {
    const { updateMirror } = await import('./updateMirror.js');
    await updateMirror(context, rootOf(context), context.config.rewrite, draftsOf.get(context));
  },
};

export default diskwriter;
