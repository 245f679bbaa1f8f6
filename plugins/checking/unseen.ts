// A finding that a run could not check is kept, so that it does not come back as new.
import type { Crawl, PluginContext } from '../../src/index.js';

const unseenOf = (collection: string): string => `${collection}.unseen`;

/** What the previous run found, and what it kept from the runs before it. */
export async function* earlierFindings<Finding>({ previous }: Crawl, collection: string): AsyncIterable<Finding> {
  yield* previous.records<Finding>(collection);
  yield* previous.records<Finding>(unseenOf(collection));
}

/** After an error they count among the run's findings, and are returned. Else they are only remembered. */
export async function keepUnseen<Finding extends object>(
  findings: Finding[],
  collection: string,
  { emit, hasErrors }: Pick<PluginContext, 'emit' | 'hasErrors'>,
): Promise<Finding[]> {
  const areCounted = await hasErrors();
  for (const finding of findings) emit(areCounted ? collection : unseenOf(collection), finding);
  return areCounted ? findings : [];
}
