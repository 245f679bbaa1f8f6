// A rough reading of what a page shows before its scripts run, in linear time.

import { Core, type Exports } from '../links/Core.js';
import { ENTRY_NUMBERS, Entry, Total } from './codes.js';

export interface StaticOutline {
  /** The characters of visible text, and how many of them lie outside links, menus, banners and footers. */
  text: number;
  prose: number;
  links: number;
  /** Whether the page has an image, a frame, a form's field or a meta refresh. */
  hasOtherContent: boolean;
  /** The URLs of the page's external scripts, and the code of its inline ones. */
  scriptUrls: string[];
  inlineCode: string;
  /** The containers that are empty, or only say that they are loading. */
  holes: Hole[];
}

export interface Hole {
  tag: string;
  id: string;
  classes: string;
}

/** The exports of assembly/index.ts. */
interface OutlineExports extends Exports {
  readOutline(enoughProse: number): number;
}

const core = new Core<OutlineExports>('shells');

const DATA_TYPE = /^(?!module|[\w/-]{0,30}(java|ecma)script|text\/babel)\w/i;

/** `html` is UTF-8. Past `enoughProse`, it stops counting, and lists only the holes that have a name. */
export function outlineOf(html: Buffer, enoughProse: number = html.length): StaticOutline {
  const totals = core.load(html).readOutline(enoughProse) >>> 2;
  const { numbers } = core;
  const outline: StaticOutline = {
    text: numbers[totals + Total.TEXT],
    prose: numbers[totals + Total.PROSE],
    links: numbers[totals + Total.LINKS],
    hasOtherContent: numbers[totals + Total.HAS_OTHER_CONTENT] === 1,
    scriptUrls: [],
    inlineCode: '',
    holes: [],
  };
  const rangeAt = (at: number): string => html.toString(undefined, numbers[at], numbers[at + 1]);
  const end = numbers[totals + Total.ENTRIES_END] >>> 2;
  for (let at = numbers[totals + Total.ENTRIES] >>> 2; at < end; at += ENTRY_NUMBERS) {
    if (numbers[at] === Entry.HOLE) {
      outline.holes.push({ tag: rangeAt(at + 1).toLowerCase(), id: rangeAt(at + 3), classes: rangeAt(at + 5) });
    } else if (!DATA_TYPE.test(rangeAt(at + 1))) {
      const url = rangeAt(at + 3);
      if (url) outline.scriptUrls.push(url);
      else outline.inlineCode += rangeAt(at + 5);
    }
  }
  core.release();
  return outline;
}
