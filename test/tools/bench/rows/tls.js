import { besidePeer, JDK_NEEDS } from '../besidePeer.js';

const OPTIONS = ['-q', '-r', '-l', '0', '--max-threads=8', '--delete-after', '--compression=gzip', '--no-ocsp'];
const wget2 = (url, caFile) => ['wget2', ...OPTIONS, `--ca-certificate=${caFile}`, url];

export default {
  title: 'the JDK 17 docs with TLS and gzip, beside wget2',
  needs: { ...JDK_NEEDS, '/usr/bin/wget2': 'wget2' },
  // wget2 exits 8 when a link gives 404.
  run: ({ rounds }) => besidePeer('wget2', wget2, { rounds, codes: [0, 8], secure: true }),
};
