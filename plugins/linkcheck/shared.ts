// What the audit takes from the link check, once a crawl has ended. `sharedReading.ts` has what it takes before that.

export { judgeAnswer } from './answers.js';
export { absoluteUrl, baselineLines, type Entry } from './baseline.js';
export { CatchAll, isProbe } from './CatchAll.js';
export { Collector, type FaultyLink } from './Collector.js';
export { CrawledSite, type Destination } from './CrawledSite.js';
export { compareText, type Referrer } from './findings.js';
export { Hosting } from './Hosting.js';
export { KnownFindings } from './KnownFindings.js';
export { type Judgement, LinkJudge } from './LinkJudge.js';
export { LocalFiles } from './localFolder.js';
export { annotation } from './output/github.js';
export { junitSuite, type TestCase } from './output/junit.js';
export { code } from './output/markdown.js';
export { line } from './output/text.js';
export { counted, MOST_PLACES, placeOf, placesOf, show, wallsOf } from './output/wording.js';
export { jsonOf, type Texts, writeAndPrint } from './output/writeAndPrint.js';
export { Referrers, type Source } from './Referrers.js';
export { TwinLinks } from './TwinLinks.js';
