import { Core, type Exports } from './Core.js';
import type { Syntax, Token } from './html/codes.js';
import type { Name } from './html/Name.js';

/** The exports of assembly/index.ts, which are explained in that folder. */
export interface ScannerExports extends Exports {
  startTokenizer(): void;
  nextToken(hasCdata: boolean): Token;
  tokenStart(): number;
  tokenEnd(): number;
  isSelfClosing(): number;
  valueStart(attribute: Name): number;
  valueEnd(attribute: Name): number;
  startPrescan(): void;
  nextEncodingMeta(leastBytes: number): Token;

  markDocument(syntax: Syntax, detailed: boolean, embedded: boolean, withText: boolean): number;
  signatureFields(hasText: boolean): number;
  markCount(): number;
  policyCount(): number;
  markAt(index: number): number;
  urlCount(): number;
  noteVerbatim(): void;
  findTags(names: number, length: number): number;
  lineEndsIn(from: number, to: number): number;

  setBase(address: number, length: number, stripsParams: boolean): void;
  startTargets(): void;
  resolveMarks(withFragments: boolean): void;
  draftTarget(length: number): number;
  addTarget(length: number): number;
  targetCount(): number;
  targetText(): number;
  targetBounds(): number;

  listMarks(from: number, withFragments: boolean): number;
  listTarget(target: number, isAsset: boolean): void;
  linkCount(): number;
  assetCount(): number;
  listedUrlBytes(): number;
  packTargets(prefix: number, prefixLength: number): number;
}

/** The thread's one scanner. Whoever loads a document reads all that it needs before anything else can run. */
export const scannerCore = new Core<ScannerExports>('links');
