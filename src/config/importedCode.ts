import { readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { packageFile } from '../model/packageFile.js';
import { isScriptName } from './componentNames.js';

/** jspider's own code has its hashes from the build. */
const OWN_CODE = packageFile('build/');
const REQUIRE = /\b(?:require|createRequire\([\w.]*\))\s*\(\s*['"`]([^'"`\n]{1,1000})['"`]\s*\)/g;
const PATH = /^(\.{1,2}(\/|$)|\/|#|file:)/;

/** Most crawls have no file of the user's, and need neither library. */
const load = (name: 'es-module-lexer' | 'jiti'): unknown => createRequire(import.meta.url)(name);

function importsIn(source: string): string[] {
  const { parse } = load('es-module-lexer') as typeof import('es-module-lexer');
  try {
    return parse(source)[0].flatMap((found) =>
      found.type !== 'dynamic' && found.typeOnly ? [] : (found.specifier ?? []),
    );
  } catch {
    // Importing the module will report the syntax error.
    return [];
  }
}

/** Undefined for an installed package, but not for one that is linked to its sources. */
function localFile(specifier: string, importer: string): string | undefined {
  if (isBuiltin(specifier) || specifier === 'jspider') return undefined;
  const { createJiti } = load('jiti') as typeof import('jiti');
  const jiti = createJiti(pathToFileURL(importer).href, { fsCache: false });
  try {
    const url = jiti.esmResolve(specifier, { try: true });
    const file = realpathSync(url ? fileURLToPath(url) : createRequire(importer).resolve(specifier));
    const isInstalled = !PATH.test(specifier) && file.split(sep).includes('node_modules');
    return isInstalled || file.startsWith(OWN_CODE) ? undefined : file;
  } catch {
    // The import may be optional, or stand in a comment.
    return undefined;
  }
}

/** A module's text; or, if it imports local modules, the texts of them all. The result holds no file path. */
export function codeWithImports(entry: string): string | string[] {
  const files = new Set([realpathSync(entry)]);
  const sources: string[] = [];
  for (const file of files) {
    const source = readFileSync(file, 'utf8');
    sources.push(source);
    if (!isScriptName(file)) continue;
    for (const specifier of [...importsIn(source), ...Array.from(source.matchAll(REQUIRE), ([, name]) => name)]) {
      files.add(localFile(specifier, file) ?? file);
    }
  }
  return sources.length === 1 ? sources[0] : sources;
}
