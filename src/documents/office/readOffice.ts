import { codeOf } from '../../api/errors.js';
import type { Content } from '../Content.js';
import { outlineOf } from '../outline.js';
import { UnreadableError } from '../UnreadableError.js';
import { startLibrary } from '../wasm.js';
import { dropBlankBullets } from './blankBullets.js';
import { showCharts } from './charts.js';
import { dropHiddenText } from './hiddenText.js';
import { infoOf } from './info.js';
import { withListIndents } from './listIndents.js';
import { repeatMergedCells } from './mergedCells.js';
import { markListItems, withNestedLists } from './nestedLists.js';
import { Package } from './Package.js';
import { showCells, withLinks } from './shownCells.js';
import { spellSigns } from './signs.js';
import { titleSlides } from './slideTitles.js';
import { demoteSmallTitles } from './titleStyles.js';

type OfficeType = 'docx' | 'xlsx' | 'pptx';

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
    if (code === 'encrypted') throw new UnreadableError('encrypted', `${file} is encrypted`);
    const problem = code === 'resourceLimit' ? 'oversized' : 'damaged';
    throw new UnreadableError(
      problem,
      `${file} is ${problem === 'damaged' ? problem : 'too large'} (${(error as Error).message})`,
    );
  }
}

/** Mends what the library would misread, and leaves it to say what is wrong with a file that cannot be opened. */
async function officeMarkdown(file: Buffer, parts: Package | undefined, type: OfficeType): Promise<string> {
  const urls: string[] = [];
  const mend = async (parts: Package): Promise<Buffer | undefined> => {
    if (type === 'docx') await dropHiddenText(parts);
    await spellSigns(parts);
    await repeatMergedCells(parts);
    await showCharts(parts);
    if (type === 'docx') for (const change of [dropBlankBullets, markListItems, demoteSmallTitles]) await change(parts);
    if (type === 'xlsx') await showCells(parts, urls);
    if (type === 'pptx') await titleSlides(parts);
    return parts.changedFile();
  };
  const mended = parts && (await mend(parts).catch(() => undefined));
  const markdown = (await markdownOf(mended ?? file, type)).trim();
  return withNestedLists(withListIndents(withLinks(markdown, urls)));
}

const isPicture = (name: string): boolean => /\.(?:png|jpe?g|tiff?)$/i.test(name) && !name.startsWith('docProps/');

export async function readOffice(file: Buffer, url: string, type: OfficeType | 'epub'): Promise<Content> {
  const parts = await Package.open(file).catch((error) => (type === 'epub' ? Promise.reject(error) : undefined));
  const markdown =
    type === 'epub'
      ? await (await import('./epubMarkdown.js')).epubMarkdown(parts as Package)
      : await officeMarkdown(file, parts, type);
  if (markdown === '' && parts?.names.some(isPicture))
    throw new UnreadableError('scanned', `the ${type.toUpperCase()} file has pictures and no text`);
  const info = (parts && (await infoOf(parts).catch(() => undefined))) ?? {};
  return { info, ...outlineOf(markdown, url, type === 'epub' ? undefined : tidy) };
}
