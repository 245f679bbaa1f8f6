// A local file has no address, so it is read at one that lies deep enough to tell `a`, `../a` and `/a` apart afterwards.

import type { PageContent } from '../../api/get.js';
import { LOCAL_URL, startingPoint } from '../../config/sites/startingPoint.js';

const DEPTH = 8;
const STEPS = Array.from({ length: DEPTH }, (_, level) => `~${level}/`);
const LOCAL_LINK = new RegExp(`${LOCAL_URL}((?:~\\d/)*)(?=([)"\\\\#?])?)`, 'g');

export const LOCAL_FOLDER = LOCAL_URL + STEPS.join('');

/** The address of a local file's folder, which `as` may give. */
export function folderOf(typed: string, as: string | undefined): string | undefined {
  return as ?? (startingPoint(typed).mount ? LOCAL_FOLDER : undefined);
}

function relative(_link: string, steps: string, end: string | undefined): string {
  const depth = steps.split('/').length - 1;
  if (depth === 0) return '/';
  return '../'.repeat(Math.max(0, DEPTH - depth)) || (end === undefined ? '' : './');
}

/** Makes the page's links relative again. */
export function asLocal(page: PageContent): PageContent {
  return JSON.parse(JSON.stringify(page).replace(LOCAL_LINK, relative));
}
