// Cloudflare replaces whatever looks like an e-mail address, such as `vite@5.1`, and has a script put it back.

const HIDDEN_TEXT = /(\sdata-cfemail=["']?((?:[\da-f]{2}){2,1000})\b[^<>]{0,300}>)\[email[^<\]]{1,8}protected\]/gi;
const HIDDEN_LINK =
  /(\shref=["']?)(?:https?:\/\/[\w.:-]{1,260})?\/cdn-cgi\/l\/email-protection#((?:[\da-f]{2}){2,1000})\b/gi;

/** The first byte is the key of the others, which are UTF-8. They stay bytes, as markup that holds only text. */
function revealed(hex: string): string {
  const [key, ...bytes] = Buffer.from(hex, 'hex');
  // A link's character references are hidden as they were written, so an ampersand stays.
  return Buffer.from(bytes.map((byte) => byte ^ key))
    .toString('latin1')
    .replace(/[<>"'\0- ]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A page's UTF-8 with the texts and `mailto:` links that Cloudflare hid. */
export function restoreEmails(html: Buffer): Buffer {
  if (!html.includes('[email') && !html.includes('/cdn-cgi/l/email-protection#')) return html;
  const restored = html
    .toString('latin1')
    .replace(HIDDEN_TEXT, (_, tagEnd: string, hex: string) => tagEnd + revealed(hex))
    .replace(HIDDEN_LINK, (_, attribute: string, hex: string) => `${attribute}mailto:${revealed(hex)}`);
  return Buffer.from(restored, 'latin1');
}
