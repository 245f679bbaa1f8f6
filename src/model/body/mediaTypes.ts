const ESSENCE = /(?:^|,)\s*([\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+)\s*(?=[;,\s]|$)/g;
/** The MIME Sniffing Standard reads these as no type at all. */
const UNKNOWN_TYPES = ['*/*', 'unknown/unknown', 'application/unknown'];
const HTML_START =
  /^(?:\xef\xbb\xbf)?\s*<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta|link)[\s>])/i;
const STYLE_SHEET = /^\w+:\/\/[^/]*\/[^?#]*\.css(?:$|\?)/i;
const XML_START = /^(?:\xef\xbb\xbf)?\s*<\?xml/;

/** `types` are in lower case, and may end in `/*`. */
export function matchesType(mime: string, types: readonly string[]): boolean {
  return types.some(
    (type) => type === mime || type === '*/*' || (type.endsWith('/*') && mime.startsWith(type.slice(0, -1))),
  );
}

/** The media type that a Content-Type names. Of several the last one counts, as in a browser. */
export function mimeOf(contentType: string | undefined): string | null {
  if (contentType === 'text/html') return contentType;
  const named = [...(contentType ?? '').replace(/"[^"]*"/g, '').matchAll(ESSENCE)];
  return named.map(([, type]) => type.toLowerCase()).findLast((type) => !UNKNOWN_TYPES.includes(type)) ?? null;
}

/** A server that knows no type for a `.css` file names none, or one that says nothing. */
export function isUntypedStyleSheet(url: string, mime: string | null): boolean {
  return (mime === null || mime === 'text/plain' || mime === 'application/octet-stream') && STYLE_SHEET.test(url);
}

/** The type of a text that a user has handed over without a name, which may be only a part of a page. */
export function guessTextMime(bytes: Buffer): string | null {
  const start = bytes.toString('utf8', 0, 1024).trimStart();
  if (start === '' || start.startsWith('%PDF-') || /[^\P{Cc}\s]/u.test(start)) return null;
  if (/^<[a-z][a-z\d-]*[\s/>]/i.test(start)) return 'text/html';
  return /^(?:\{\s*["}]|\[\s*(?:["[\]{]|-?[\d.]+\s*(?:,|\]\s*$)))/.test(start) ? 'application/json' : 'text/plain';
}

/** Knows markup by its first bytes. */
export function sniffMime(start: Buffer): string | null {
  const text = start.toString('latin1', 0, 1024);
  if (HTML_START.test(text)) return 'text/html';
  return XML_START.test(text) ? 'text/xml' : null;
}
