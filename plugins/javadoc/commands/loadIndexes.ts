import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CommandContext, ConfigError, type Crawl } from '../../../src/index.js';
import { JavadocIndex } from '../lookup/JavadocIndex.js';
import { COLLECTION, isMember, type JavadocRecord } from '../records.js';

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

type Source = CommandContext['crawls'][number];

function addressIn(crawl: Crawl): (url: string) => string {
  const local = placeOf(crawl);
  return (url) => (local ? local.root + url.slice(crawl.local?.url.length) : url);
}

async function recordsOf({ outDir, crawl }: Source): Promise<JavadocRecord[]> {
  const address = addressIn(crawl);
  const records: JavadocRecord[] = [];
  for await (const record of crawl.records<JavadocRecord>(COLLECTION)) {
    record.url = address(record.url);
    records.push(record);
  }
  if (records.length > 0) return records;
  throw new ConfigError(
    `${outDir} holds no Javadoc index. Make one with "jspider <url> javadoc", or name one with --out.`,
  );
}

/** Each index is named after its output folder, with a number where two folders share a name. */
export async function loadIndexes(sources: CommandContext['crawls']): Promise<NamedIndex[]> {
  const indexes: NamedIndex[] = [];
  for (const { outDir, crawl } of sources) {
    const index = new JavadocIndex(await recordsOf({ outDir, crawl }));
    let name = basename(outDir);
    for (let number = 2; indexes.some((other) => other.name === name); number++) name = `${basename(outDir)}-${number}`;
    indexes.push({ name, url: addressIn(crawl)(crawl.baseUrl), index, local: placeOf(crawl) });
  }
  return indexes;
}

/** Joins the indexes as on a class path, so that a type finds its supertypes in another. Two that share a type stay apart. */
export async function loadJoined(sources: CommandContext['crawls']): Promise<JavadocIndex[]> {
  const paths: { types: Set<string>; parts: JavadocRecord[][] }[] = [];
  for (const source of sources) {
    const records = await recordsOf(source);
    const types = records.filter((record) => !isMember(record)).map(({ id }) => id);
    const path = paths.find((one) => !types.some((id) => one.types.has(id))) ?? { types: new Set(), parts: [] };
    if (path.parts.push(records) === 1) paths.push(path);
    for (const id of types) path.types.add(id);
  }
  return paths.map(({ parts }) => new JavadocIndex(parts.flat()));
}
