import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/packageFile.js';

interface CodeHashes {
  /** Of the engine's code, its WebAssembly and the versions of its libraries. */
  engine: string;
  /** Of each shipped plugin's code, by its name. */
  plugins: Record<string, string>;
}

/** As the build has computed them: see src/hashCode.js. */
export function codeHashes(): CodeHashes {
  return JSON.parse(readFileSync(packageFile('build/bundle/hashes.json'), 'utf8'));
}
