// What the `follow` selector names: links, and the forms, buttons and postback links that send a form.
import type { AnyNode, Element } from 'domhandler';
import { type Page, select, textOf } from '../../src/index.js';
import { report, reportCut } from './collections.js';
import { addressOf } from './FieldReader.js';
import { type Paged, pagedOf } from './roles.js';

const POSTBACK = /__doPostBack|WebForm_PostBackOptions/;
const GRID_PAGE = /["']([^"'\\]*)\\?["']\s*,\s*\\?["']Page(?:\$|%24)(\w+)/;
const CHANGES_DATA = /["'](Delete|Update|Insert)(\$|%24)|\bconfirm\(/;
/** A statement that turns no page. */
const IDLE = /^(?:void\b[ (0)]*|return(?: false)?|alert\(.*\)|\w+\.preventDefault\(\))?$/;
const SCRIPT_ADVICE = 'leave it out of follow, or click it with site.render.click';

export interface Followed {
  urls: string[];
  controls: Element[];
}

const scriptOf = ({ attribs }: Element): string => `${attribs.href ?? ''} ${attribs.onclick ?? ''}`;

/** A pager greys out a link on the link itself, or on the item around it. */
function isGreyedOut(element: Element): boolean {
  return [element, element.parent].some((node) => {
    const attribs = node && 'attribs' in node ? node.attribs : {};
    return 'disabled' in attribs || attribs['aria-disabled'] === 'true' || /disabled/.test(attribs.class ?? '');
  });
}

/** The script that a click on the element runs, if it could turn the page. */
function pagingScriptOf(element: Element): string | undefined {
  const { href = '', onclick = '' } = element.attribs;
  const acts = (script: string): boolean =>
    script
      .replace(/^javascript:/i, '')
      .split(';')
      .some((statement) => !IDLE.test(statement.trim()));
  return isGreyedOut(element) ? undefined : [/^javascript:/i.test(href) ? href : '', onclick].find(acts);
}

/** The other page that the element links to. */
export function linkOf(page: Page, element: AnyNode): string | undefined {
  const url = page.resolve(addressOf(element) || page.url)?.split('#')[0];
  return url !== undefined && url !== page.url && !/^(javascript|mailto|tel|data):/.test(url) ? url : undefined;
}

export function findFollowed(page: Page, query: string): Followed {
  const followed: Followed = { urls: [], controls: [] };
  for (const element of select(page.root, query)) {
    const url = element.name === 'form' || element.name === 'input' ? undefined : linkOf(page, element);
    if (url !== undefined) {
      followed.urls.push(url);
      continue;
    }
    const isControl = ['form', 'button', 'input'].includes(element.name);
    const link = isControl ? element : (select(element, '[href]')[0] ?? element);
    const script = pagingScriptOf(link);
    if (isControl || POSTBACK.test(scriptOf(link))) followed.controls.push(link);
    else if (script !== undefined) {
      reportCut(page, `follow matches a link that only a script can follow (${SCRIPT_ADVICE})`, script);
    }
  }
  return followed;
}

/**
 * Of a grid's links to its pages, the one to the next page, since each page would else be asked for from each of the
 * others. Every other control stays.
 */
function stepsForward(controls: Element[], paged: Paged | undefined): [Element, Paged['grid']][] {
  const steps: [Element, Paged['grid']][] = [];
  const grids = new Map<string, Map<string, Element>>();
  for (const control of controls) {
    const [, name, word] = GRID_PAGE.exec(scriptOf(control)) ?? [];
    if (name === undefined) steps.push([control, undefined]);
    else grids.set(name, (grids.get(name) ?? new Map()).set(word, control));
  }
  for (const [name, links] of grids) {
    const current = paged?.grid?.name === name ? paged.grid.page : 1;
    const next = links.get(String(current + 1)) ?? links.get('Next');
    if (next) steps.push([next, { name, page: current + 1 }]);
    for (const [word, link] of next ? [] : links) {
      if (Number(word) > current) steps.push([link, { name, page: Number(word) }]);
      else if (current === 1) steps.push([link, undefined]);
    }
  }
  return steps;
}

/** `shown` is what the page's items hold. A page without any is known by where it leads. */
export function sendForms(page: Page, { urls, controls }: Followed, shown: unknown[]): void {
  const paged = pagedOf(page);
  const first = paged?.first ?? page.url;
  const labelOf = (control: Element): unknown => [control.attribs.name, control.name !== 'form' && textOf(control)];
  page.identify(JSON.stringify([first, shown.length > 0 ? shown : [urls, controls.map(labelOf)]]));
  for (const [control, grid] of stepsForward(controls, paged)) {
    if (POSTBACK.test(scriptOf(control)) && CHANGES_DATA.test(scriptOf(control))) {
      report(page, 'follow matches a link that changes data, which is not clicked', textOf(control));
      continue;
    }
    const isSent = page.submit(control, {}, { data: { scraper: 'paged', first, grid } satisfies Paged });
    if (!isSent && !isGreyedOut(control) && select(control, '[disabled]').length === 0) {
      reportCut(page, `follow matches a <${control.name}> that sends no form without a script (${SCRIPT_ADVICE})`);
    }
  }
}
