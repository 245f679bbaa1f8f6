import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { readTypePage } from '../../../build/plugins/javadoc/read/readTypePage.js';

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

async function unpack(jar) {
  const zip = await promisify(yauzl.fromBuffer)(readFileSync(jar));
  const entries = [];
  await new Promise((resolve) => zip.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  const open = promisify(zip.openReadStream.bind(zip));
  const files = entries.filter(({ fileName }) => !fileName.endsWith('/'));
  return Promise.all(files.map(async (entry) => [entry.fileName, await text(await open(entry))]));
}

/** The files of a fixture, as an object from path to text. */
export async function filesOf(name) {
  if (name.endsWith('.jar')) return Object.fromEntries(await unpack(fixture(name)));
  const files = readdirSync(fixture(name), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(fixture(name), path), readFileSync(path, 'utf8')]));
}

export const isTypePage = (path) => /\/[A-Z][\w.]*\.html$/.test(path) && !/class-use|src-html/.test(path);

/** The records of a fixture's type pages, as they are stored. */
export async function recordsOf(name) {
  const pages = Object.entries(await filesOf(name)).filter(([path]) => isTypePage(path));
  return JSON.parse(JSON.stringify(pages.flatMap(([path, html]) => readTypePage(html, `http://docs.test/${path}`))));
}
