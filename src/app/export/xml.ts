/** XML 1.0 cannot hold these, not even as references. */
const ILLEGAL = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const NAMED: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;' };

/** Safe as an element's text, and as an attribute's value in either kind of quotes. */
export function escapeXml(text: string): string {
  return text
    .replace(ILLEGAL, '\ufffd')
    .replace(/[<>&"'\t\n\r\x7f-\x9f]/g, (character) => NAMED[character] ?? `&#${character.charCodeAt(0)};`);
}

function contentOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) return value.map((item) => element('item', item)).join('');
  if (typeof value !== 'object') return escapeXml(String(value));
  return Object.entries(value)
    .map(([name, field]) => element(name, field))
    .join('');
}

function element(name: string, value: unknown): string {
  const [tag, attribute] = /^(?!xml)[a-z_][\w.-]*$/i.test(name) ? [name, ''] : ['field', ` name="${escapeXml(name)}"`];
  return `<${tag}${attribute}>${contentOf(value)}</${tag}>`;
}

export async function* xmlLines(source: () => AsyncIterable<object>): AsyncIterable<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<records>\n';
  for await (const record of source()) yield `  ${element('record', record)}\n`;
  yield '</records>\n';
}
