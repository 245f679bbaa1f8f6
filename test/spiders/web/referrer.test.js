import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { links, redirect, serve } from '../../support/site.js';

await t.test("a link's own referrer policy is obeyed, and leaves the other links alone", async (t) => {
  const site = await serve(t, {
    '/?secret': `<a href=/plain rel=noopener></a><a REL="noopener NoReferrer" href=/rel#part></a>
      <a href=/moved rel=noreferrer></a><a href=/twice></a><a href=/twice referrerpolicy=no-referrer></a>
      <img referrerpolicy=origin src=/src srcset="/small 1x, /large 2x"><a href=/more referrerpolicy=unsafe-url></a>
      ${links('/late')}`,
    '/moved': redirect('/end'),
    '/late': `<head></head><body><META CONTENT=no-referrer NAME=REFERRER><meta name=referrer content=odd>${links('/meta')}`,
  });
  const page = `${site.url}?secret`;
  await crawl(t, page);
  const told = (referer) => site.log.filter(({ headers }) => headers.referer === referer).map(({ target }) => target);
  t.strictSame(told(page).sort(), ['/late', '/more', '/plain']);
  t.strictSame(told(site.url).sort(), ['/large', '/small', '/src']);
  t.strictSame(told(undefined).sort(), ['/?secret', '/end', '/meta', '/moved', '/rel', '/robots.txt', '/twice']);
});
