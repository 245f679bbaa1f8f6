// What the audit takes from the link check to start a crawl and read its pages.

export { type BaselineKinds, readEntries } from './baseline.js';
export { describePage } from './describePage.js';
export { splitFragment } from './findings.js';
export { hasAnchor } from './fragments.js';
export { leadsToOwnMachine } from './Hosting.js';
export { type FoundLink, sharedLength } from './pageRecords.js';
export { followEach, followUnignored } from './readPage.js';
export { reports } from './reports.js';
export { type Format, ignoredBy, schema as linkcheckSchema } from './settings.js';
export { shareImagesOf } from './shareImages.js';
