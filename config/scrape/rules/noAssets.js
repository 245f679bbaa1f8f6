export default {
  name: 'NoAssets',
  decide: ({ kind }) => (kind === 'asset' ? { verdict: 'ignore', reason: 'the job needs no assets' } : undefined),
};
