import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/packageFile.js';

interface CodeHashes {
  /** The hash of the engine's code, its WebAssembly and the versions of its libraries. */
  engine: string;
  /** The hash of each shipped plugin's code, by the plugin's name. */
  plugins: Record<string, string>;
}

/** The hashes that the build has computed: see bin/build/hashCode.js. */
export function codeHashes(): CodeHashes {
  return JSON.parse(readFileSync(packageFile('build/bundle/hashes.json'), 'utf8'));
}
