import { besidePeer, JDK_NEEDS } from '../besidePeer.js';

const wget2 = (url) => ['wget2', '-q', '-r', '-l', '0', '--max-threads=8', '--delete-after', url];

export default {
  title: 'the JDK 17 docs, default configuration, beside wget2',
  needs: { ...JDK_NEEDS, '/usr/bin/wget2': 'wget2' },
  // wget2 exits 8 when a link gives 404.
  run: ({ rounds }) => besidePeer('wget2', wget2, { rounds, codes: [0, 8] }),
};
