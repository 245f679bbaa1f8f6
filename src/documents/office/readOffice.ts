import { codeOf } from '../../api/errors.js';
import type { Content, Info } from '../Content.js';
import { outlineOf } from '../outline.js';
import { Unreadable } from '../Unreadable.js';
import { startLibrary } from '../wasm.js';
import { infoOf } from './info.js';
import { Package } from './Package.js';
import { spellRaisedText } from './raisedText.js';
import { showCells, withLinks } from './shownCells.js';
import { titleSlides } from './slideTitles.js';

type OfficeType = 'docx' | 'xlsx' | 'pptx' | 'epub';

interface Prepared {
  info: Info;
  bytes: Buffer;
  hasPictures: boolean;
  /** Of a workbook's linked cells. */
  urls: string[];
}

/** An escape or some code, which stay; an anchor; or a link within the file, or of a kind that no page keeps either. */
const MARKUP =
  /(\\.|`[^`]{0,1000}`)|<a id="[^"]*"><\/a>|\[((?:\\.|[^[\]\\]){0,1000})\]\(<?(?:#|(?!https?:|ftp:|mailto:|tel:)[a-z][\w+.-]{0,20}:)(?:\\.|[^()\\]|\([^()]{0,200}\)){0,2000}\)/gi;

const tidy = (line: string): string => line.replace(MARKUP, '$1$2');

async function markdownOf(bytes: Buffer, type: OfficeType): Promise<string> {
  const { initSync, toMarkdownBytes } = await import('@firecrawl/anydoc-wasm');
  startLibrary('@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm', initSync);
  try {
    return toMarkdownBytes(bytes, type);
  } catch (error) {
    const [code, file] = [codeOf(error), `the ${type.toUpperCase()} file`];
    if (code === undefined) throw error;
    if (code === 'encrypted') throw new Unreadable('encrypted', `${file} is encrypted`);
    const problem = code === 'resourceLimit' ? 'oversized' : 'damaged';
    throw new Unreadable(
      problem,
      `${file} is ${problem === 'damaged' ? problem : 'too large'} (${(error as Error).message})`,
    );
  }
}

/** The library is left to say what is wrong with a file that cannot be opened. */
async function prepare(bytes: Buffer, type: OfficeType): Promise<Prepared> {
  const urls: string[] = [];
  try {
    const parts = await Package.open(bytes);
    const hasPictures = parts.names.some(
      (name) => /\.(?:png|jpe?g|tiff?)$/i.test(name) && !name.startsWith('docProps/'),
    );
    await spellRaisedText(parts);
    if (type === 'xlsx') await showCells(parts, urls);
    if (type === 'pptx') await titleSlides(parts);
    return { info: await infoOf(parts), bytes: (await parts.changedFile()) ?? bytes, hasPictures, urls };
  } catch {
    return { info: {}, bytes, hasPictures: false, urls };
  }
}

export async function readOffice(file: Buffer, url: string, type: OfficeType): Promise<Content> {
  const { info, bytes, hasPictures, urls } = await prepare(file, type);
  const markdown = (await markdownOf(bytes, type)).trim();
  if (markdown === '' && hasPictures)
    throw new Unreadable('scanned', `the ${type.toUpperCase()} file has pictures and no text`);
  return { info, ...outlineOf(withLinks(markdown, urls), url, tidy) };
}
