// A rough reading of what a page shows before its scripts run. It takes time in step with the page.

import { Core, type Exports } from '../links/Core.js';
import { ENTRY_NUMBERS, Entry, Total } from './codes.js';

export interface Outline {
  /** The characters of visible text, and those of them outside links, menus, banners and footers. */
  text: number;
  prose: number;
  links: number;
  /** Whether it has an image, a frame, a form's field or a meta refresh. */
  hasOtherContent: boolean;
  /** The addresses of its scripts, and the code of those that have none. */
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

/** assembly/index.ts */
interface OutlineExports extends Exports {
  readOutline(enoughProse: number): number;
}

const core = new Core<OutlineExports>('shells');

const DATA_TYPE = /^(?!module|[\w/-]{0,30}(java|ecma)script|text\/babel)\w/i;

/** `html` is UTF-8. Past `enoughProse`, it stops counting, and lists only the holes that have a name. */
export function outlineOf(html: Buffer, enoughProse: number = html.length): Outline {
  const totals = core.load(html).readOutline(enoughProse) >>> 2;
  const { numbers } = core;
  const outline: Outline = {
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
