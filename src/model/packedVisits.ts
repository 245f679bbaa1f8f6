import type { Result } from './rows.js';
import type { Packed } from './threads/packed.js';
import { whole } from './threads/packed.js';
import type { Block } from './threads/sharedMemory.js';
import { LinkBlock } from './url/PackedLinks.js';
import type { ParseResult, Visit } from './Visit.js';

// biome-ignore format: the two lists are to be compared by eye
export function packParseResult(result: ParseResult): Packed {
  const { block, count, data, requests } = result.links;
  return [block.memory, block.start, block.length, count, data, requests, result.parsed, result.size, result.checksum,
    result.hash, result.encoding, result.records, result.recordless, result.recordCount, result.malformed,
    result.malformedBase, result.signature, result.identity, result.refusal, result.features, result.pluginError,
    result.body, result.needsExamining, result.unreadable];
}

// biome-ignore format: as above
export function unpackParseResult(values: Packed): ParseResult {
  const block = whole<Block>({ memory: values[0], start: values[1], length: values[2] });
  const links = new LinkBlock(block, values[3] as number, values[4] as never, values[5] as never);
  return whole<ParseResult>({ links, parsed: values[6], size: values[7], checksum: values[8], hash: values[9],
    encoding: values[10], records: values[11], recordless: values[12], recordCount: values[13], malformed: values[14],
    malformedBase: values[15], signature: values[16], identity: values[17], refusal: values[18], features: values[19],
    pluginError: values[20], body: values[21], needsExamining: values[22], unreadable: values[23] });
}

/** A visit, with the row and the queue position of its request. */
export interface VisitEntry {
  id: number;
  position: number;
  visit: Visit;
}

// biome-ignore format: as above
export function packVisit({ id, position }: Omit<VisitEntry, 'visit'>, visit: Visit): Packed {
  const { result: r, copy: c, parseResult } = visit;
  return [id, position,
    typeof r === 'string' ? r : [r.state, r.status, r.mime, r.size, r.redirectTo, r.reason, r.cause],
    c && [c.reading, c.checksum, c.etag, c.lastModified, c.redirectFragment],
    parseResult && packParseResult(parseResult), visit.timeMs, visit.decisions, visit.body, visit.cookies];
}

// biome-ignore format: as above
export function unpackVisit(values: Packed): VisitEntry {
  const [r, c, parsed] = [values[2] as Packed | string, values[3] as Packed | undefined, values[4] as Packed | undefined];
  const result = typeof r === 'string' ? r
    : whole<Result>({ state: r[0], status: r[1], mime: r[2], size: r[3], redirectTo: r[4], reason: r[5], cause: r[6] });
  const copy = c && whole<Required<Visit>['copy']>({ reading: c[0], checksum: c[1], etag: c[2], lastModified: c[3],
    redirectFragment: c[4] });
  const visit = whole<Visit>({ result, copy, parseResult: parsed && unpackParseResult(parsed), timeMs: values[5],
    decisions: values[6], body: values[7], cookies: values[8] });
  return whole<VisitEntry>({ id: values[0], position: values[1], visit });
}
