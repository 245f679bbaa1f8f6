// The exports of the scanner's module: `ScannerExports` in ../scannerCore.ts.
import { Name } from '../html/Name';
import { sourceStart } from './source';
import * as tag from './tokenizer';

export { signatureFields } from '../../signature/assembly/text';
export { allocate, allocateSource, defineNames, setSeed } from './core';
export { lineEndsIn } from './lines';
export { markAt, markCount, noteVerbatim, policyCount } from './marks';
export { setBase } from './plainUrl';
export { nextEncodingMeta, startPrescan } from './prescan';
export { markDocument } from './scanner';
export { findTags } from './tags';
export {
  addTarget,
  assetCount,
  draftTarget,
  linkCount,
  listedUrlBytes,
  listMarks,
  listTarget,
  packTargets,
  resolveMarks,
  startTargets,
  targetBounds,
  targetCount,
  targetText,
  urlCount,
} from './targets';
export { nextToken, startTokenizer } from './tokenizer';

// The current token, in places of the document.

export function tokenStart(): usize {
  return tag.tokenStart - sourceStart;
}

export function tokenEnd(): usize {
  return tag.tokenEnd - sourceStart;
}

export function isSelfClosing(): bool {
  return tag.selfClosing;
}

/** -1 where the tag has no such attribute. */
export function valueStart(name: Name): i32 {
  const attribute = tag.findAttribute(name);
  return attribute ? i32(attribute.start - sourceStart) : -1;
}

export function valueEnd(name: Name): i32 {
  const attribute = tag.findAttribute(name);
  return attribute ? i32(attribute.end - sourceStart) : -1;
}
