import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CommandContext, ConfigError, type Crawl } from '../../../src/index.js';
import { JavadocIndex } from '../lookup/JavadocIndex.js';
import { COLLECTION, type JavadocRecord } from '../records.js';

export interface NamedIndex {
  name: string;
  /** Where the crawl began. */
  url: string;
  index: JavadocIndex;
}

/** A local Javadoc without a public address is linked where it lies. */
function addressing({ local }: Crawl): (url: string) => string {
  if (!local || !new URL(local.url).hostname.endsWith('.invalid')) return (url) => url;
  const file = pathToFileURL(local.path).href;
  const prefix = /\.(?:jar|zip)$/i.test(file) ? `jar:${file}!/` : `${file}/`;
  return (url) => prefix + url.slice(local.url.length);
}

/** Each index is named after its output folder, with a number where two folders share a name. */
export async function loadIndexes(crawls: CommandContext['crawls']): Promise<NamedIndex[]> {
  const indexes: NamedIndex[] = [];
  for (const { outDir, crawl } of crawls) {
    const address = addressing(crawl);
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
    indexes.push({ name, url: address(crawl.baseUrl), index: new JavadocIndex(records) });
  }
  return indexes;
}
