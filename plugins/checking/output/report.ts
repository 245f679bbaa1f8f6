import type { PluginContext, ReportRecords } from '../../../src/index.js';

/** Emits a record for the HTML report, in the shape that its collection asks for. */
export function report<Collection extends keyof ReportRecords>(
  { emit }: Pick<PluginContext, 'emit'>,
  collection: Collection,
  record: ReportRecords[Collection],
): void {
  emit(collection, record);
}
