// Runs on a thinker.
import type { Element, Document as RootNode } from 'domhandler';
import type { Document } from '../../../html/links/Document.js';
import { select } from '../../../html/select/index.js';
import { originOf } from '../../../model/url/target.js';
import type { LinkVerdict } from '../linkVerdicts.js';
import { matches } from '../patterns.js';
import type { GuardOptions } from '../protocol.js';
import { Address } from './Address.js';
import { commandInAddress } from './commandInAddress.js';
import { isControl } from './controls.js';
import { Confirmations, namesMethod } from './handlers.js';
import { asksToView, hasWords, isTitle, labelCommands, labelOf } from './labels.js';
import { filters, namesFile, onlySorts } from './listings.js';
import { lookOf } from './looks.js';
import { type Link, namedRecords, repeatedCommands } from './rows.js';
import { labelsView, Shapes } from './shapes.js';
import { HiddenValues, sharingAValue, signsRecord } from './tokens.js';

export interface JudgedPage {
  url: string;
  baseUrl: string;
  /** The Cookie header of the page's request. */
  cookies: string;
  /** The URLs that the page's scripts tried to open. */
  destinations: string[];
  /** Where the links lead that a browser has found to ask for confirmation. */
  askingLinks: string[];
}

interface Anchor extends Link {
  element: Element;
  /** The link leads to a part of a page, and so only shows something, even if that is a method named "remove". */
  isToPart: boolean;
}

const DISPLAYS = /^(img|source|video|audio|track|script)$/;

function readScriptsAndFields(root: RootNode, cookies: string): { hidden: HiddenValues; confirmations: Confirmations } {
  const [hidden, confirmations] = [new HiddenValues(), new Confirmations()];
  for (const pair of cookies.split(/;\s*/)) {
    for (const [name, value] of new URLSearchParams(pair.replaceAll('+', '%2B'))) hidden.add(name, value);
  }
  for (const { name, attribs, children } of select(root, 'input[type=hidden], meta[content], script, html, body')) {
    if (name === 'input') hidden.add(attribs.name ?? attribs.id ?? '', attribs.value ?? '');
    else if (name === 'meta') hidden.add(attribs.name ?? '', attribs.content);
    else if (name !== 'script') for (const [key, value] of Object.entries(attribs)) hidden.add(key, value);
    else if (children[0]?.type === 'text') {
      hidden.addScript(children[0].data);
      confirmations.addScript(children[0].data);
    }
  }
  return { hidden, confirmations };
}

/** What the page's links say of the URLs that they lead to. A URL of which they say nothing has no entry. */
export function judgeLinks(
  document: Document,
  root: RootNode,
  page: JudgedPage,
  { follow }: GuardOptions,
): Map<string, LinkVerdict> {
  const addresses = new Map<string, Address>();
  const addressOf = (href: string): Address | undefined => {
    const target = document.target(href);
    if (!target?.origin || (follow !== null && matches(follow, target.url))) return undefined;
    if (!addresses.has(target.url)) addresses.set(target.url, new Address(target.url));
    return addresses.get(target.url);
  };
  const anchors = select(root, 'a[href], area[href]').flatMap((element): Anchor[] => {
    const { href } = element.attribs;
    const address = href.startsWith('#') ? undefined : addressOf(href);
    const isToPart = /#[^/!]/.test(href) && address?.parameters.length === 0;
    return address ? [{ element, address, label: labelOf(element), look: lookOf(element), isToPart }] : [];
  });
  const displayed = new Set<Address | undefined>();
  for (const { url, tag, malformed } of document.details) {
    const address = malformed || tag === 'a' ? undefined : addressOf(url);
    if (DISPLAYS.test(tag)) displayed.add(address);
  }
  for (const url of page.destinations) addressOf(url);

  const { hidden, confirmations } = readScriptsAndFields(root, page.cookies);
  const asking = new Set(page.askingLinks.map(addressOf));
  const own = anchors.filter(({ address }) => originOf(address.url) === originOf(page.url));
  const names = namedRecords(own);
  const here = new Address(page.url);
  const harmless = new Set(own.filter((link) => namesFile(link) || onlySorts(link, here)));
  const candidates = own.filter((link) => !harmless.has(link) && !filters(link, here));
  const repeated = repeatedCommands(candidates, names);
  // A file or a commit is linked to by what its address calls it.
  const quotes = ({ address, label: { text } }: Link): boolean =>
    text.length >= 6 && /[\d. ]/.test(text) && address.operands.some(([, value]) => value.includes(text));
  const named = new Set([...names, ...own.filter(quotes)].map(({ address }) => address));
  const terse = own.filter(({ address, label }) => !address.isFile && !named.has(address) && !asksToView(label));
  const signed = sharingAValue(
    terse.map(({ address }) => address),
    here,
  );
  for (const { address, label } of terse) {
    // Neither a title nor the name of a file.
    if (!/\s\S+\s|\.\w{2,4}$/.test(label.text) && signsRecord(address, here)) signed.add(address);
  }

  const verdictOn = (anchor: Anchor): LinkVerdict | undefined => {
    const { element, address, label, isToPart } = anchor;
    // A GET of such a link's URL mostly shows the record, so another link may still lead there.
    if (namesMethod(element)) return 'method';
    if (asking.has(address) || confirmations.asks(element))
      return address.namesRecord || address.operands.length > 0 ? 'confirmation' : 'question';
    if (harmless.has(anchor)) return undefined;
    if (!isToPart && labelCommands(label, address)) return 'label';
    return repeated.has(anchor) ? 'repetition' : undefined;
  };
  const byAnchor = new Map(anchors.map((anchor) => [anchor, verdictOn(anchor)]));
  const commandGroups = new Set(anchors.flatMap((anchor) => (byAnchor.get(anchor) && anchor.look.group) ?? []));
  const language = (select(root, 'html')[0]?.attribs.lang ?? '').toLowerCase().split(/[-_]/)[0];
  for (const anchor of candidates) {
    if (byAnchor.get(anchor) || anchor.isToPart || (names.has(anchor) && !anchor.look.isBadge)) continue;
    const isBesideCommand = anchor.look.group !== undefined && commandGroups.has(anchor.look.group);
    if (isControl(anchor, { here, language, isBesideCommand })) byAnchor.set(anchor, 'label');
  }

  const acts = (link: Anchor): boolean => {
    const found = commandInAddress(link.address, page.baseUrl);
    return byAnchor.get(link) !== undefined || (found !== undefined && !found.isUncertain);
  };
  const shapes = new Shapes(here, own, names, own.filter(acts));
  for (const anchor of candidates) {
    if (!byAnchor.get(anchor) && !anchor.isToPart && shapes.suggestsCommand(anchor)) byAnchor.set(anchor, 'shape');
  }

  const verdicts = new Map<string, LinkVerdict>();
  const [plain, titled] = [new Set<Address>(), new Set<Address>()];
  for (const [anchor, verdict] of byAnchor) {
    const { address, label } = anchor;
    if (verdict && verdicts.get(address.url) !== 'confirmation') verdicts.set(address.url, verdict);
    if (verdict || !hasWords(label)) continue;
    plain.add(address);
    const isView = address.namesRecord && /^\p{L}+( \S+)?$/u.test(label.text) && labelsView(anchor);
    if (names.has(anchor) || isView || namesFile(anchor) || isTitle(label, address)) titled.add(address);
  }
  for (const [url, address] of addresses) {
    if (plain.has(address) && verdicts.get(url) !== 'confirmation') verdicts.delete(url);
    if (!address.isFile && (hidden.standIn(address, named.has(address)) || signed.has(address)))
      verdicts.set(url, 'token');
    if (verdicts.has(url) || !(titled.has(address) || displayed.has(address))) continue;
    const found = commandInAddress(address, page.baseUrl);
    if (found?.isUncertain && (titled.has(address) || found.evidence === 'token')) verdicts.set(url, 'page');
  }
  return verdicts;
}
