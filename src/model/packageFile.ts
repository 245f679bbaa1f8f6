import { fileURLToPath } from 'node:url';

/**
 * The path of a file that jspider ships, given from the package's top. The result is the same wherever the code is
 * bundled.
 */
export function packageFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.resolve('jspider/package.json')));
}

/** The path of a thread's bundle. `name` is that of its entry in `src/app/threads`, or of a feature with a `thread.ts`. */
export function threadFile(name: string): string {
  return packageFile(`build/bundle/threads/${name}.cjs`);
}
