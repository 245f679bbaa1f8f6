// Each parser, as the product calls it. `refusal` matches the errors by which it may turn an input down.
import { Readable } from 'node:stream';
import { jsonLdFaults } from '../../../build/plugins/audit/read/structuredData.js';
import { markWords } from '../../../build/plugins/diff/markWords.js';
import { followScriptAssets } from '../../../build/plugins/diskwriter/scriptAssets.js';
import { parseMemberDeclaration, parseTypeDeclaration } from '../../../build/plugins/javadoc/java/declarations.js';
import { parseQuery as parseJavaQuery } from '../../../build/plugins/javadoc/lookup/query.js';
import { parseDate } from '../../../build/plugins/scraper/date.js';
import { jsonIn } from '../../../build/plugins/scraper/embeddedJson.js';
import { JsonLd } from '../../../build/plugins/scraper/JsonLd.js';
import { entriesAt, parseExactly } from '../../../build/plugins/scraper/jsonPath.js';
import { learnPage } from '../../../build/plugins/scraper/learn/learnPage.js';
import { Outline } from '../../../build/plugins/scraper/learn/Outline.js';
import { readPage } from '../../../build/plugins/scraper/learn/subject.js';
import { nextInLinkHeader } from '../../../build/plugins/scraper/linkHeader.js';
import { parseLooseJson } from '../../../build/plugins/scraper/looseJson.js';
import { parseNumber } from '../../../build/plugins/scraper/number.js';
import { parseCurrency, parsePrice } from '../../../build/plugins/scraper/price.js';
import { tableRows } from '../../../build/plugins/scraper/table.js';
import { plainText } from '../../../build/plugins/search/read/plainText.js';
import { parseQuery } from '../../../build/plugins/search/read/query.js';
import { Integers } from '../../../build/plugins/search/write/Integers.js';
import { tokenize } from '../../../build/plugins/search/write/tokenize.js';
import { Vocabulary } from '../../../build/plugins/search/write/Vocabulary.js';
import { hasBrokenContent, infoOf, mayHaveLinks } from '../../../build/src/documents/pdf/objects.js';
import { readText } from '../../../build/src/documents/text.js';
import { readList } from '../../../build/src/features/lists/readList.js';
import { parseCookieFile } from '../../../build/src/features/login/cookieFile.js';
import { fillForm } from '../../../build/src/features/login/fillForm.js';
import { judgeLoggedIn } from '../../../build/src/features/login/judgeLoggedIn.js';
import { mainContent } from '../../../build/src/html/content/index.js';
import { isoDate } from '../../../build/src/html/content/isoDate.js';
import { Document } from '../../../build/src/html/links/Document.js';
import { saysNofollow } from '../../../build/src/html/links/directives.js';
import { readSitemap } from '../../../build/src/html/links/sitemap.js';
import { markdownOf, pageMarkdown } from '../../../build/src/html/markdown/index.js';
import { select, textOf } from '../../../build/src/html/select/index.js';
import { PageTree } from '../../../build/src/html/select/PageTree.js';
import { signatureOf } from '../../../build/src/html/signature/pageSignature.js';
import { StoredPieces } from '../../../build/src/html/signature/StoredPieces.js';
import { parseRobots } from '../../../build/src/spiders/robots/parseRobots.js';
import { forbiddingRule } from '../../../build/src/spiders/robots/robotsRules.js';
import * as languages from './languages.js';

const url = 'https://a.test/folder/page';
const PAGE_LIMIT = /^PageLimitError/;
const QUERIES = 'div p ~ a[href], li:has(> b):nth-last-of-type(2n), :not(.a) + td:last-of-type, p:containsOwn(x)';
const LOGIN = { selector: null, user: 'me', password: 'secret', fields: {} };

const documentOf = (text, mime = 'text/html') => new Document({ url, body: Buffer.from(text), mime });
const treeOf = (html) => new PageTree(documentOf(html), 'text/html').root;
const onPage = (read) => ({ language: languages.HTML, read, refusal: PAGE_LIMIT });

function scan(document) {
  const tags = () =>
    document.tags(['a', 'script', 'template', 'x-y']).map((tag) => [tag.content, tag.attribute('href')]);
  return [document.scan(), document.places, document.details, document.anchors, tags()];
}

function readAsLogin(html) {
  const document = documentOf(html);
  const page = { url, baseUrl: url, cookies: '', destinations: [], askingLinks: [] };
  judgeLoggedIn(document, page, { nofollow: true, login: null, guard: { follow: null } });
  fillForm(treeOf(html), { url, encoding: 'UTF-8', resolve: (href) => document.resolve(href) }, LOGIN);
}

function readAsList(text) {
  return readList(Readable.from([Buffer.from(text)]), { name: 'list', column: null, add() {}, warn() {} });
}

function learn(html) {
  const outline = new Outline(treeOf(html), { url, resolve: (href) => URL.parse(href, url)?.href });
  return learnPage(readPage(outline, null), { item: null, example: {} });
}

function readAsScript(text) {
  const document = documentOf(text);
  const page = {
    url,
    baseUrl: url,
    body: Buffer.from(text),
    text,
    encoding: 'UTF-8',
    headers: {},
    links: [],
    tags: (...names) => document.tags(names),
    resolve: (href) => document.resolve(href),
    follow() {},
  };
  for (const mime of ['text/javascript', 'text/html']) followScriptAssets({ ...page, mime, root: treeOf(text) }, true);
  jsonIn(select(treeOf(`<script>${text}</script>`), 'script')[0], null);
}

export const TARGETS = {
  links: onPage((html) => scan(documentOf(html))),
  svg: onPage((xml) => scan(documentOf(xml, 'image/svg+xml'))),
  tree: onPage((html) => textOf(treeOf(html))),
  select: onPage((html) => select(treeOf(html), QUERIES)),
  markdown: onPage((html) => [pageMarkdown(treeOf(html)), markdownOf(mainContent(treeOf(html)))]),
  signature: onPage((html) => {
    const url = 'http://site.test/';
    const document = new Document({ url, body: Buffer.from(html), mime: 'text/html', readsText: true });
    return [signatureOf(document, { url, headers: {}, links: 0, isKept: true }), StoredPieces.of(document.pageText)];
  }),
  login: onPage(readAsLogin),
  tables: { ...onPage((html) => tableRows(treeOf(html), 'body', [])), refusal: /^PageLimitError|a table has over/ },
  jsonLd: onPage((html) => new JsonLd(treeOf(html)).at('Product.offers.price')),
  learn: { ...onPage(learn), refusal: /^PageLimitError|a table has over/ },
  script: { language: languages.SCRIPT, read: readAsScript, refusal: PAGE_LIMIT },
  css: { language: languages.CSS, read: (css) => scan(documentOf(css, 'text/css')) },
  sitemap: { language: languages.SITEMAP, read: (text) => readSitemap(Buffer.from(text), url, 50 << 20) },
  robots: {
    language: languages.ROBOTS,
    read: (text) => [forbiddingRule(parseRobots(Buffer.from(text), 'jspider'), url), saysNofollow([], text, 'jspider')],
  },
  selector: {
    language: languages.SELECTOR,
    read: (query) => select(treeOf(languages.HTML.samples[0]), query),
    refusal: /^SelectorError/,
  },
  list: { language: languages.LIST, read: readAsList, refusal: /^ConfigError/ },
  cookies: { language: languages.COOKIES, read: (text) => parseCookieFile(Buffer.from(text)), refusal: /^Error/ },
  json: {
    language: languages.JSON_TEXT,
    read: (text) => JSON.stringify(entriesAt(parseExactly(text), 'data.items.id')),
    refusal: /^SyntaxError|^Error: .*nested/,
  },
  looseJson: { language: languages.JSON_TEXT, read: (text) => [parseLooseJson(text), ...jsonLdFaults([text])] },
  jsonPath: {
    language: languages.JSON_PATH,
    read: (path) => entriesAt(JSON.parse(languages.JSON_TEXT.samples[0]), path),
    refusal: /^Error: must be a path/,
  },
  values: {
    language: languages.VALUE,
    read: (text) => [parseNumber, parsePrice, parseCurrency, nextInLinkHeader].map((parse) => parse(text, null)),
  },
  dates: { language: languages.DATE, read: (text) => [parseDate(text, null), isoDate(text)] },
  java: {
    language: languages.JAVA,
    read: (text) => (/interface/.test(text) ? parseTypeDeclaration : parseMemberDeclaration)(text),
    refusal: /^UnreadableError/,
  },
  javaQuery: { language: languages.JAVA, read: parseJavaQuery, refusal: /^QueryError/ },
  pdf: {
    language: languages.PDF,
    read: (text) => [infoOf, mayHaveLinks, hasBrokenContent].map((read) => read(Buffer.from(text))),
  },
  text: {
    language: languages.MARKDOWN,
    read: (text) => ['text', 'markdown'].map((type) => readText({ url, body: Buffer.from(text) }, type)),
  },
  words: { language: languages.MARKDOWN, read: (text) => markWords(text, text.replaceAll('a', 'b')) },
  query: { language: languages.QUERY, read: parseQuery },
  passages: {
    language: languages.MARKDOWN,
    read: (markdown) => [
      plainText(markdown),
      tokenize({ url: '', title: '', markdown, headings: [] }, new Vocabulary(), new Integers()),
    ],
  },
};
