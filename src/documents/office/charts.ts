import type { Package } from './Package.js';

const CHART = /\/charts\/chart\w*\.xml$/;

/** The library reads only charts with categories, so the x values of a scatter or bubble chart become such. */
export async function categoriseCharts(parts: Package): Promise<void> {
  for (const name of parts.names.filter((each) => CHART.test(each))) {
    const xml = await parts.text(name);
    const changed = xml.replace(
      /(<\/?(?:\w+:)?)([xy])Val>/g,
      (_, start, axis) => `${start}${axis === 'x' ? 'cat' : 'val'}>`,
    );
    if (changed !== xml) parts.change(name, changed);
  }
}
