import { Slot } from '../../model/featureData.js';

/** Which page is to come back `Unrendered`: one that seems to need a browser, one with any script, or any. */
export type Demand = 'auto' | 'scripted' | 'always';

/** With the task of each page on a site that may be rendered, where hash routes are pages of their own. */
export const RENDERING = new Slot<{ demand?: Demand }>('render');

/** A page that is to go to a browser before it is read. */
export interface Unrendered {
  /** Without Content-Encoding. */
  document: Uint8Array;
  encoding: string;
  isAppShell: boolean;
  kind: number;
}
