import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';
import { withNginx } from '../nginx.js';

const SIZES = { '1 MiB': 2 ** 20, '256 MiB': 2 ** 28, '2 GiB': 2 ** 31 };

export default {
  title: 'peak memory while one file is downloaded and kept',
  run: () =>
    inScratch((root) => {
      const plugin = join(root, 'keep.mjs');
      writeFileSync(plugin, "export default { name: 'keep', bodies: true };");
      return withNginx(root, ({ url }) => {
        const contenders = Object.entries(SIZES).map(([name, size]) => {
          writeFileSync(join(root, `${size}.mp4`), '');
          truncateSync(join(root, `${size}.mp4`), size);
          const command = [...JSPIDER, `${url}${size}.mp4`, '--plugin', plugin, '--quiet'];
          return [name, () => inScratch((out) => measure([...command, '--out', out]))];
        });
        return inTurn(Object.fromEntries(contenders), 1);
      });
    }),
};
