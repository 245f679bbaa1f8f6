import { besideWget2, WGET2_NEEDS } from '../besidePeer.js';

export default {
  title: 'the JDK 17 docs, default configuration, beside wget2',
  needs: WGET2_NEEDS,
  run: ({ rounds }) => besideWget2({ rounds }),
};
