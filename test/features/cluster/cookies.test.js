import t from 'tap';
import { Cookies } from '../../../build/src/spiders/sites/Cookies.js';
import { StoredCookies } from '../../../build/src/store/frontier/StoredCookies.js';
import { SqliteStorage } from '../../../build/src/store/storage/sqlite/SqliteStorage.js';

await t.test('a node reads only the cookies that have changed, and the whole jar when it is far behind', async (t) => {
  const storage = new SqliteStorage();
  t.teardown(() => storage.close());
  const [writer, reader, state] = [new Cookies(), new Cookies(), { cookieVersion: 0 }];
  const stored = new StoredCookies();
  const urlOf = (site) => `http://site${site}.test/`;
  const set = async (site, text) => {
    writer.accept(urlOf(site), [text]);
    await storage.transact((transaction) => new StoredCookies().save(transaction, state, writer.takeChanges()));
  };
  const catchUp = () =>
    storage.read(async (store) => {
      const news = await stored.changes(store, state);
      await reader.takeIn(news);
      stored.seen(state);
      return news.size;
    });

  await set(0, 'a=0');
  t.equal(await catchUp(), 1);
  for (let site = 1; site < 300; site++) await set(site, `a=${site}`);
  t.equal(await catchUp(), 300);
  await set(5, 'a=new');
  await set(6, 'a=; Max-Age=0');
  t.equal(await catchUp(), 2);
  t.strictSame(
    [1, 5, 6].map((site) => reader.headerFor(urlOf(site))),
    ['a=1', 'a=new', undefined],
  );
});
