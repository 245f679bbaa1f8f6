import t from 'tap';
import { nearDuplicates } from '../../../build/plugins/audit/nearDuplicates.js';
import { isHreflang } from '../../../build/plugins/audit/read/languageCodes.js';
import { sketchOf } from '../../../build/plugins/audit/sketch.js';
import { words } from './audit.js';

const partnersOf = (texts) => [
  ...nearDuplicates(Buffer.concat(texts.map((text) => sketchOf(text).sketch)), { similarity: { min: 90 } }),
];

t.test('among pages of one template, those that are 95% alike are paired, and none that are 80% alike', async (t) => {
  for (const length of [60, 400, 2000]) {
    const template = words('template', 0.8 * length);
    const texts = Array.from({ length: 300 }, (_, index) => {
      const pair = index < 200 ? index >> 1 : index;
      return `${template} ${words(`pair${pair}`, 0.15 * length)} ${words(`own${index}`, 0.05 * length)}`;
    });
    t.strictSame(
      partnersOf(texts),
      texts.map((_, index) => (index < 200 ? index ^ 1 : -1)),
      `${length} words`,
    );
  }
});

t.test('words are counted in any script', async (t) => {
  const count = (text) => sketchOf(text).words;
  t.strictSame(['', "It's a well-known fact | 42 — ¶", 'два\u00a0слова', '你好，世界'].map(count), [0, 5, 2, 4]);
});

t.test('hreflang codes', async (t) => {
  const good = ['en', 'EN-gb', 'zh-Hant', 'zh-hans-CN', 'es-419', 'x-default', 'fil', 'uk', 'no'];
  const bad = ['', 'en_US', 'en-UK', 'jp', 'eng', 'english', 'us', 'en-EU', 'en-', 'de-Abcd'];
  t.strictSame([...good, ...bad].filter(isHreflang), good);
});
