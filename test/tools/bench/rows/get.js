import { inTurn, JSPIDER, measure, PYTHON_DOCS, printRatio } from '../measure.js';
import { NGINX_NEEDS, withNginx } from '../nginx.js';

export default {
  title: 'jspider get of a page of the Python docs, whole process, beside an empty Node program',
  needs: { [PYTHON_DOCS]: 'python3.11-doc', ...NGINX_NEEDS },
  run: ({ rounds }) =>
    withNginx(PYTHON_DOCS, async ({ url }) => {
      const get = () => measure([...JSPIDER, 'get', `${url}library/getpass.html`]);
      if (!(await get()).stdout.includes('Portable password input')) throw new Error('get printed another text');
      const results = await inTurn({ get, node: () => measure([process.execPath, '--eval', '0']) }, rounds * 5);
      printRatio(results, 'get', 'node');
    }),
};
