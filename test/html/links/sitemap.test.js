import { gzipSync } from 'node:zlib';
import t from 'tap';
import { readSitemap } from '../../../build/src/html/links/sitemap.js';

const SITE = 'http://site.test';

function read(body, maxBytes = 1 << 20) {
  const sitemap = readSitemap(Buffer.from(body), `${SITE}/sitemap.xml`, maxBytes);
  const paths = (targets) => targets.map(({ url }) => url.replace(SITE, ''));
  return sitemap && { pages: paths(sitemap.pages), sitemaps: paths(sitemap.sitemaps) };
}

const URLSET = `
<?xml version="1.0"?><!-- <urlset> --><urlset>
  <url><loc> ${SITE}/a?b=1&amp;c=2&copy=3 </loc><image:image><image:loc>${SITE}/no</image:loc></image:image></url>
  <url><link href="/no"/><loc><![CDATA[${SITE}/é&amp;]]></loc><video><loc>${SITE}/no</loc></video></url>
  <!-- <url><loc>${SITE}/no</loc></url> --><url><loc/></url><url><loc>file:///no</loc></url><url><loc>/c</loc></url>
</urlset>`;

t.test('reads a sitemap however it is saved', async (t) => {
  const wanted = { pages: ['/a?b=1&c=2&copy=3', '/%C3%A9&amp;', '/c'], sitemaps: [] };
  const forms = [URLSET, `\ufeff${URLSET}`, gzipSync(URLSET), Buffer.from(`\ufeff${URLSET}`, 'utf16le')];
  for (const form of forms) t.strictSame(read(form), wanted);
});

t.test('reads an index, and a list of URLs', async (t) => {
  const index = `<s:sitemapindex><s:sitemap><s:loc>${SITE}/one.xml</s:loc></s:sitemap></s:sitemapindex>`;
  t.strictSame(read(index), { pages: [], sitemaps: ['/one.xml'] });
  t.strictSame(read(`\ufeff\r\n${SITE}/a \r${SITE}/b\nprose\n`), { pages: ['/a', '/b'], sitemaps: [] });
});

t.test('reads the entries of RSS and Atom, and none of their other links', async (t) => {
  const rss = `<?xml version="1.0"?><?xml-stylesheet href="/no"?><rss version="2.0"><channel><title/><link>${SITE}/no</link>
    <atom:link href="/no" rel="self"/><image><link>${SITE}/no</link></image>
    <item><title>a</title><description><![CDATA[<link>/no</link>]]></description><link> ${SITE}/a?b&amp;c </link></item>
    <item><enclosure url="/no"/><link><![CDATA[${SITE}/b]]></link></item></channel></rss>`;
  const rdf = `<rdf:RDF><channel><link>/no</link></channel><item><link>/a?b&amp;c</link></item><item><link>/b</link></item>`;
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="${SITE}/blog/"><link href="/no"/>
    <entry><link rel="edit" href="/no"/><link href="/a?b&amp;c"/><source><link href="/no"/></source></entry>
    <entry><content type="xhtml"><div><br/></div></content><link rel="alternate" href="../b"></link></entry></feed>`;
  for (const feed of [rss, rdf, atom]) t.strictSame(read(feed), { pages: ['/a?b&c', '/b'], sitemaps: [] });
  t.strictSame(read('<feed xml:base="/blog/"><entry><link href="a"/></entry></feed>').pages, ['/blog/a']);
});

t.test('anything else is no sitemap', async (t) => {
  for (const body of ['', `See\n${SITE}/a`, '<html><loc>/a</loc>', '{}', [0x1f, 0x8b, 1, 2, 3]])
    t.equal(read(body), undefined);
});

t.test('refuses to unpack past the limit', async (t) => {
  t.throws(() => read(gzipSync(URLSET), 100), /larger than 100 bytes when unpacked/);
});
