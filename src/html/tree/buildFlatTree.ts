import { interned } from '../../model/interned.js';
import { Core, type Exports } from '../links/Core.js';
import { NodeField } from './codes.js';
import { readDoctype } from './doctype.js';
import { FlatTree } from './FlatTree.js';

/** The exports of assembly/index.ts. */
interface BuilderExports extends Exports {
  buildTree(insists: boolean): number;
  attributesStart(): number;
  attributesEnd(): number;
  otherNameCount(): number;
  otherNameStart(index: number): number;
}

const core: Core<BuilderExports> = new Core('tree', {
  isQuirky: (start: number, end: number): boolean =>
    readDoctype(core.bytes.toString('utf8', start, end)).mode === 'quirks',
});

function copyOut(source: Buffer, builder: BuilderExports, address: number): FlatTree {
  const otherNames = Array.from({ length: builder.otherNameCount() }, (_, index) =>
    interned(core.bytes.toString('utf8', builder.otherNameStart(index), builder.otherNameStart(index + 1))),
  );
  const { numbers } = core;
  const first = address >>> 2;
  const nodes = numbers.slice(first, first + numbers[first + NodeField.AFTER] * NodeField.COUNT);
  const attributes = numbers.slice(builder.attributesStart() >>> 2, builder.attributesEnd() >>> 2);
  return new FlatTree(source, nodes, attributes, otherNames);
}

/**
 * Undefined where the builder declines the page: for a NUL, `<frameset>` or `<plaintext>`, for a tree that is far
 * larger than its source, and for the rare misnestings at which assembly/ calls `decline`. With `insists`, only a NUL
 * is declined, and the rest gets a tree that holds all the text but may differ from the standard's.
 */
export function buildFlatTree(utf8: Buffer, insists: boolean = false): FlatTree | undefined {
  const builder = core.load(utf8);
  const address = builder.buildTree(insists);
  const tree = address === 0 ? undefined : copyOut(utf8, builder, address);
  core.release();
  return tree;
}
