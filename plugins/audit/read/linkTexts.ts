// The links whose text does not say where they lead.
import { type Page, type PageLink, select } from '../../../src/index.js';
import type { PageFault } from '../pageRecords.js';
import { isHidden, nameOf } from './elements.js';

const VAGUE = new Set(
  `click here,click,click this,here,this,this link,more,read more,learn more,see more,more info,more information
  hier,hier klicken,klicken sie hier,mehr,mehr erfahren,weiterlesen,ici,cliquez ici,en savoir plus,lire la suite
  aquí,haz clic aquí,haga clic aquí,leer más,más información,clicca qui,qui,leggi di più,clique aqui,saiba mais,leia mais
  klik hier,lees meer,здесь,подробнее,こちら,ここをクリック,点击这里,更多`.split(/,|\n */),
);
const MOST_VAGUE_LENGTH = 24;
const ENDING = /[\s.…»›>→!:]+$/;

function isVague(text: string): boolean {
  return text.length <= MOST_VAGUE_LENGTH && VAGUE.has(text.toLowerCase().replace(ENDING, ''));
}

/** DocBook nests a link in another to the same place. A browser ends the outer one at once, and nobody meets it. */
function wrapsNext({ url, line }: PageLink, next: PageLink | undefined): boolean {
  return next?.tag === 'a' && next.url === url && next.line === line && next.text !== '';
}

/** The scanner has each link's text, so the tree is searched only where one is suspect. */
export function* linkTextFaults(page: Page): Iterable<PageFault> {
  const lines = new Map<string, number>();
  page.links.forEach((link, index, links) => {
    const { url, text, tag, kind, line } = link;
    const isSuspect =
      tag === 'a' && kind === 'link' && (text === '' ? !wrapsNext(link, links[index + 1]) : isVague(text));
    if (isSuspect && !lines.has(url)) lines.set(url, line);
  });
  if (lines.size === 0) return;
  for (const anchor of select(page.root, 'a[href]')) {
    const url = page.resolve(anchor.attribs.href) ?? '';
    if (!lines.has(url) || isHidden(anchor)) continue;
    const { 'aria-label': label, 'aria-labelledby': labelId } = anchor.attribs;
    const name = nameOf(anchor);
    const link = url.startsWith(`${page.url}#`) ? 'a link within the page' : `the link to ${url}`;
    // In a manual, `link` or `this` in code type is the name of what it leads to.
    const isName = select(anchor, 'code').length > 0 || (anchor.parent as typeof anchor).name === 'code';
    if (name === '') yield ['link-no-text', `${link} has no text`, url, lines.get(url)];
    else if (isVague(name) && !label && !labelId && !isName)
      yield ['link-vague-text', `a link says only "${name}"`, url, lines.get(url)];
  }
}
