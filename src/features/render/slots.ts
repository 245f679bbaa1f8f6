import { Slot } from '../../model/featureData.js';

/** Which pages a thinker returns as `Unrendered`: the ones that seem to need a browser, all with a script, or all. */
export type RenderWhen = 'auto' | 'scripted' | 'always';

/** Set on the task of each page whose site may be rendered. On such a site, hash routes are pages of their own. */
export const RENDERING = new Slot<{ when?: RenderWhen }>('render');

/** A page that is to go to a browser before it is read. */
export interface Unrendered {
  /** Without Content-Encoding. */
  document: Uint8Array;
  encoding: string;
  isAppShell: boolean;
  template: number;
}
