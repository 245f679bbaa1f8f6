export default {
  name: 'NoAssets',
  decide: ({ kind }) => (kind === 'asset' ? { verdict: 'ignore', reason: 'scraping needs no assets' } : undefined),
};
