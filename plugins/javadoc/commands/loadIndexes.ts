import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CommandContext, ConfigError, type Crawl } from '../../../src/index.js';
import { JavadocIndex } from '../lookup/JavadocIndex.js';
import { COLLECTION, type JavadocRecord } from '../records.js';

export const isArchive = (path: string): boolean => /\.(?:jar|zip)$/i.test(path);

export interface NamedIndex {
  name: string;
  /** Where the crawl began. */
  url: string;
  index: JavadocIndex;
  /** The folder or jar of a Javadoc that has no public address, and what the URLs of its records begin with. */
  local?: { path: string; root: string };
}

/** A local Javadoc without a public address is linked where it lies. */
function placeOf({ local }: Crawl): NamedIndex['local'] {
  if (!local || !new URL(local.url).hostname.endsWith('.invalid')) return undefined;
  const file = pathToFileURL(local.path).href;
  return { path: local.path, root: isArchive(file) ? `jar:${file}!/` : `${file}/` };
}

/** Each index is named after its output folder, with a number where two folders share a name. */
export async function loadIndexes(crawls: CommandContext['crawls']): Promise<NamedIndex[]> {
  const indexes: NamedIndex[] = [];
  for (const { outDir, crawl } of crawls) {
    const local = placeOf(crawl);
    const address = (url: string): string => (local ? local.root + url.slice(crawl.local?.url.length) : url);
    const records: JavadocRecord[] = [];
    for await (const record of crawl.records<JavadocRecord>(COLLECTION)) {
      record.url = address(record.url);
      records.push(record);
    }
    if (records.length === 0) {
      throw new ConfigError(
        `${outDir} holds no Javadoc index. Make one with "jspider <url> javadoc", or name one with --out.`,
      );
    }
    let name = basename(outDir);
    for (let number = 2; indexes.some((other) => other.name === name); number++) name = `${basename(outDir)}-${number}`;
    indexes.push({ name, url: address(crawl.baseUrl), index: new JavadocIndex(records), local });
  }
  return indexes;
}
