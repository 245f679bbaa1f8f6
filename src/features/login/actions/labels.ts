// What a link says to the person who sees it.
import type { AnyNode, Element } from 'domhandler';
import { isElement, traverse } from '../../../html/select/tree.js';
import type { Address } from './Address.js';
import { hasNounForm } from './grammar.js';
import { type Phrase, phraseOf, showsOnly, wordsOf } from './words.js';

export interface Label {
  text: string;
  /** Tooltips, and the alternative texts of its images. */
  hints: string[];
  /** The classes of the link and of what it holds, and the names of its images. */
  icons: string[];
  /** The label is set as code, like the name of a function in a manual. */
  isCode: boolean;
  /** The link holds a photo or a thumbnail, and no text. */
  isPicture: boolean;
}

const GLYPH = /[🗑✕×✖❌❎✗✘⨯✓✔✅✎✏🖉🖊👍👎⛔🚫⏻]/u;
const BIN = /^(trash(can)?|bin|danger|destructive|submitdelete)$/;
/** Icons that mean a command only beside a record. */
const PICTURE = /^(times|no|minus|up|down|xmark|cross|pencil|pen|check|tick|thumbs?|power)$/;
const PICTURE_NOISE = /^(icons?|ico?|img|b|btn|button|small|sm|px|alt|outlined?|black|white|red|x)$/;
/** Where a title may begin with a verb. */
const READING_FOLDER =
  /^(docs?|documentation|manual|guides?|help|faq|wiki|blog|news|articles?|reference|kb|tutorials?|questions)$/i;
const MANUAL_FOLDER = /^(docs|documentation|manual|reference|wiki)$/;
/** Icon fonts that draw an element's text, such as `favorite_border`, as one picture. */
const LIGATURE_FONT = /material-(icons|symbols)|\b(mat|md)-icon\b/;
const ICON_FILE = /icon|button|btn|sprite|\.(gif|svg)\b|(^[^?\d]*|[a-z_-](16|24|32))\.png$/i;
const VIEW_ICON =
  /eye|view|search|info|download|pdf|detail|visibility$|print|external|open_in|launch|(chevron|angle|arrow)[-_](left|right|back|forward)/;
const LARGEST_ICON = 48;
const MOST_NODES = 200;

export function labelOf(link: Element): Label {
  const label: Label = { text: '', hints: [], icons: [], isCode: false, isPicture: false };
  let nodes = 0;
  traverse(link, {
    head(node: AnyNode): 'skip' | 'stop' | undefined {
      if (++nodes > MOST_NODES) return 'stop';
      if (node.type === 'text') {
        const text = node.data.trim().slice(0, 200);
        if (isLigature(node, text)) label.icons.push(`icon-${text}`);
        else label.text += ` ${text}`;
      }
      if (!isElement(node)) return undefined;
      const { attribs, name } = node;
      label.isCode ||= name === 'code';
      label.isPicture ||= name === 'img' && !isIcon(node);
      for (const [key, value] of Object.entries(attribs)) {
        if (/^(alt|aria-label|(data-[\w-]*)?(title|tooltip))$/.test(key) && value.trim())
          label.hints.push(value.trim());
        else if (/^(class|(data-)?(icon|feather|lucide))$/.test(key)) label.icons.push(...value.split(/\s+/, 20));
        else if (node !== link && /^(src|(xlink:)?href)$/.test(key)) label.icons.push(...pictureNamed(value));
      }
      return name === 'style' || name === 'script' ? 'skip' : undefined;
    },
  });
  label.text = label.text.replace(/\s+/g, ' ').trim();
  label.isPicture &&= label.text === '';
  return label;
}

function isLigature({ parent }: AnyNode, text: string): boolean {
  if (!parent || !isElement(parent) || !/^[a-z][a-z\d_]*$/.test(text)) return false;
  return LIGATURE_FONT.test(`${parent.name} ${parent.attribs.class}`) || (parent.name === 'i' && text.includes('_'));
}

function isIcon({ attribs: { width, src = '' } }: Element): boolean {
  return width ? Number.parseInt(width, 10) <= LARGEST_ICON : ICON_FILE.test(src.slice(-100));
}

/** The name of an image file or of a symbol, unless it is as long as that of a photo. */
function pictureNamed(address: string): string[] {
  if (/\.jpe?g\b/i.test(address)) return [];
  const name = (address.slice(-100).split('?')[0].split(/[/#]/).at(-1) as string).replace(/\.\w+$/, '');
  const words = wordsOf(name).filter((word) => !PICTURE_NOISE.test(word) && !/^\d/.test(word));
  return words.length === 1 || phraseOf(words)?.isBare || address.includes('#') ? [words.join('-')] : [];
}

/** What tells one link's label from another's. */
export function nameOf({ text, hints, icons }: Label): string {
  return text || (hints[0] ?? icons.join(' '));
}

export function hasWords({ text, hints }: Label): boolean {
  return /[\p{L}\d]/u.test(text + hints.join(''));
}

export function asksToView({ text, hints, icons }: Label): boolean {
  if (/\p{L}/u.test(text) || hints.length > 0) return [text, ...hints].some((one) => showsOnly(wordsOf(one)));
  return /^[\d.]+$|^[→›»>←‹«<👁🔍]/u.test(text) || icons.some((icon) => VIEW_ICON.test(icon));
}

/** Whether the label is one noun, by its ending, that the address ends in: "Tracking" for `/orders/5/tracking`. */
export function namesThing({ text }: Label, { segments, operands }: Address): boolean {
  const words = wordsOf(text).filter((word) => !/^\d/.test(word));
  const parts = [...segments.slice(-2), ...operands.map(([, value]) => value)];
  return words.length === 1 && hasNounForm(words[0]) && parts.some((part) => wordsOf(part).join('') === words[0]);
}

export function isReading({ segments, isDocument, operands }: Address): boolean {
  return isDocument || (operands.length === 0 && segments.slice(0, -1).some((one) => READING_FOLDER.test(one)));
}

/** Such as `/docs/sql/delete.html` and `/wiki/Vote`, which a manual may well link to by the bare word. */
function isEntry({ segments, parameters, isDocument }: Address): boolean {
  const at = segments.findIndex((one) => MANUAL_FOLDER.test(one));
  const isName = at === segments.length - 2 && /^\p{Lu}/u.test(segments[at + 1]) && segments[at] === 'wiki';
  return at >= 0 && parameters.length === 0 && (isDocument || isName);
}

function commands(text: string, address: Address): boolean {
  const words = wordsOf(text.replace(/\(\s?\d[\d\s,.]{0,10}\)/, ''));
  const phrase = phraseOf(words);
  if (!phrase) return false;
  const { verb, isBare, leads, pointsAt } = phrase;
  if (isBare && verb !== 'maybe') return true;
  const isInPath = words.length > 1 && address.segments.slice(1).at(-1) === words[0] && !isReading(address);
  if (isBare) return (address.namesRecord || isInPath) && !/^(mark|new)$/.test(words[0]);
  if (!leads || isReading(address)) return false;
  const takesOperand = address.namesRecord && !address.isBare;
  if (pointsAt) return verb !== 'maybe' || address.namesRecord;
  if (verb === 'maybe' || verb === 'edit') return takesOperand && address.operands.length !== 1 && words.length <= 4;
  return takesOperand || (words.length <= 4 && !address.isBare);
}

function picturesCommand(icon: string, isOnRecord: boolean): boolean {
  const words = wordsOf(icon);
  const phrase = phraseOf(words);
  if (words.some((word) => BIN.test(word))) return true;
  // Scripts and layouts have classes such as `dropdown-toggle` and `hide-if-no-js`.
  if (/^(hide|no|dropdown|navbar)-/.test(icon)) return false;
  if (phrase && phrase.verb !== 'maybe') return true;
  return (
    isOnRecord &&
    (words.some((word) => PICTURE.test(word)) || /^(fa|bi|mdi|\w*icons?)-x\b/.test(icon) || isActionIcon(icon, phrase))
  );
}

/** A layout's classes, such as `d-block` and `text-start`, hold verbs too. */
function isActionIcon(icon: string, phrase: Phrase | undefined): boolean {
  return (
    phrase !== undefined && /^(fa|bi|mdi|\w*icons?)-|^(drop|spam|archive|ban|close|cancel|clone|reset)$/.test(icon)
  );
}

/** Whether the label's text, a hint or an icon is a command. */
export function labelCommands(label: Label, address: Address): boolean {
  const { text, hints, icons, isCode } = label;
  if (address.isFile || isEntry(address) || ((isCode || text.endsWith('()')) && address.parameters.length === 0))
    return false;
  if ([text, ...hints].some((one) => commands(one, address))) return true;
  const isAlone = !/[\p{L}\d]/u.test(text);
  const takesOperand = address.namesRecord && !address.isBare;
  if (GLYPH.test(text) && (isAlone || (takesOperand && wordsOf(text).length <= 2))) return true;
  if (/^\W?x\W?$/i.test(text)) return address.namesRecord;
  if (!isAlone && (!takesOperand || asksToView(label))) return false;
  return icons.some((icon) => picturesCommand(icon, isAlone && address.namesRecord && !label.isPicture));
}

/** Whether the label repeats the word in the address, as "Archive" does for `archive`. */
export function echoes(label: Label, word: string): boolean {
  const [said = ''] = wordsOf(word);
  return said.length >= 4 && wordsOf(nameOf(label)).some((one) => one.slice(0, 5) === said.slice(0, 5));
}

/** Whether the label shows that a verb in the address names the page's subject. */
export function isTitle(label: Label, address: Address): boolean {
  const words = wordsOf(label.text);
  const phrase = phraseOf(words);
  if (label.isCode || label.text.endsWith('()')) return address.parameters.length === 0;
  if (isEntry(address)) return true;
  if (words.length === 0 || (phrase?.isBare && phrase.verb !== 'maybe')) return false;
  const { segments, script, namesRecord, parameters } = address;
  const last = segments.at(-1) ?? '';
  // A list that is called `edit.php`.
  if (script >= 0 && !namesRecord && phraseOf(wordsOf(segments[script]))?.verb === 'edit') return true;
  const isEchoed = [...segments, ...parameters.flat()].some((part) => echoes(label, part));
  if (namesRecord && !phrase && !isEchoed && words.length > (address.isBare ? 1 : 3)) return true;
  if (parameters.length > 0 || script >= 0) return false;
  if (phrase?.leads && phrase.verb !== 'maybe') return isReading(address) && words.length > 2;
  const isName =
    /^\p{Lu}/u.test(last) && segments.length > 1 && !segments.slice(0, -1).some((one) => /\p{Lu}/u.test(one));
  const quotes = words.length > 2 && wordsOf(last).every((word) => words.includes(word));
  return isName || quotes || (isReading(address) && words.length > 1);
}
