import { JSOUP_NEEDS, jsoupParse } from '../jsoup.js';
import { inScratch, inTurn, JDK_DOCS } from '../measure.js';
import { withNginx } from '../nginx.js';
import { expectRows, scraping } from '../scrape.js';

const FIELDS = {
  match: '(?<!class-use|doc-files)/[A-Z][^/-]*\\.html$',
  'field.title.select': 'h1',
  'field.methods.select': '#method-detail h3',
  'field.methods.many': true,
};

async function compare(url, scratch, rounds) {
  const contenders = { jspider: scraping(url, FIELDS), jsoup: jsoupParse(scratch) };
  const { jspider, jsoup } = await inTurn(contenders, rounds);
  expectRows(jspider, Number(jsoup.stdout), /^"?(?:Class|Interface|Enum|Annotation|Record) /);
  console.log(`  jspider takes ${(jspider.seconds / jsoup.seconds).toFixed(2)} times as long`);
}

export default {
  title: "crawl the JDK 17 docs and scrape each type's title and methods, beside jsoup's bare parse from disk",
  needs: JSOUP_NEEDS,
  run: ({ rounds }) => withNginx(JDK_DOCS, ({ url }) => inScratch((scratch) => compare(url, scratch, rounds))),
};
