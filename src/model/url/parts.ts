export interface UrlParts {
  origin: string;
  path: string;
  parameters: [name: string, value: string][];
}

/** Splits a serialised http URL. The parameters stay as they are written. */
export function partsOf(url: string): UrlParts {
  const [, origin, path, query = ''] = /^([^/]*\/\/[^/]*)([^?;#]*)(?:[?;]([^#]*))?/.exec(url) ?? ['', '', url];
  const pairs = query.split(/[&;?]/).filter(Boolean);
  return { origin, path, parameters: pairs.map((pair) => /^([^=]*)=?(.*)/.exec(pair)?.slice(1) as [string, string]) };
}
