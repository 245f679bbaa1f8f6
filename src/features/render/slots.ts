import { Slot } from '../../model/featureData.js';

/** Which pages a thinker returns as `Unrendered`: those with a script unless their kind is static, all of those, or all. */
export type RenderWhen = 'auto' | 'scripted' | 'always';

/** What a page tells of its kind. The store reads skipped pages again once a page of their kind has gained. */
export interface KindMark {
  kind: number;
  isSkipped: boolean;
}

export interface Rendering {
  when?: RenderWhen;
  /** Whether a page that looks complete is read as it is. */
  onlyUnfilled?: boolean;
  /** The memory of `StaticKinds`. */
  staticKinds?: Int32Array;
  /** The pattern of `soughtPattern`. */
  sought?: string;
  /** The memory of `ScriptNames`. */
  named?: Int32Array;
  mark?: KindMark;
}

/** Set on the task of each page whose site may be rendered. On such a site, hash routes are pages of their own. */
export const RENDERING = new Slot<Rendering>('render');

export const MARK = new Slot<KindMark>('render');

/** A page that is to go to a browser before it is read. */
export interface Unrendered {
  /** Without Content-Encoding. */
  document: Uint8Array;
  encoding: string;
  kind: number;
  /** The page's kind is static, and the page is one of its later samples. */
  isSpotCheck: boolean;
}
