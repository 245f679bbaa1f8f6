import { pathToFileURL } from 'node:url';

/** Where a module is, in a form that can be sent to a thread. */
export interface ModuleRef {
  file: string;
  /** Whether Node cannot import the module as it is. */
  transpile: boolean;
  /** jspider's own plugins are spared the cost of being watched for uncaught errors. */
  isShipped?: boolean;
}

async function importTranspiled(file: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  // jiti's cache would keep code in the temporary folder, where other users can write.
  return createJiti(import.meta.url, { fsCache: false, interopDefault: false }).import(file, { default: true });
}

/** The module's default export. */
export async function importModule({ file, transpile }: ModuleRef): Promise<unknown> {
  const exported = transpile ? await importTranspiled(file) : (await import(pathToFileURL(file).href)).default;
  // CommonJS that was compiled from `export default`.
  return exported?.__esModule ? exported.default : exported;
}
