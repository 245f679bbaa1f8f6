const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' };
/** What stands in the text for a tag, by its name after any slash. */
const MARKS: Record<string, string> = { li: '- ', br: ' ', sup: '^', sub: '_', '/td': '\t', '/th': '\t', '/tr': '\n' };
const ENDS_BLOCK = /^\/(p|h\d|pre|table)$/;

/** The Markdown's own tags stay tags, as they would in any renderer. */
export async function htmlOfMarkdown(markdown: string): Promise<string> {
  const [{ micromark }, { gfm, gfmHtml }] = await Promise.all([import('micromark'), import('micromark-extension-gfm')]);
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
}

/** A paragraph is a line, a table's cells are set apart by tabs, and code keeps its lines. */
export async function textOfMarkdown(markdown: string): Promise<string> {
  const html = await htmlOfMarkdown(markdown);
  /** The next number of each open list. */
  const lists: (number | undefined)[] = [];
  const replacement = (tag: string, name: string, attributes: string, at: number): string => {
    if (name === 'ul' || name === 'ol')
      lists.push(name === 'ol' ? Number(/\d+/.exec(attributes)?.[0] ?? 1) : undefined);
    if (name === '/ul' || name === '/ol') lists.pop();
    if (name === 'input') return attributes.includes('checked') ? '[x]' : '[ ]';
    if (name === 'img') return /alt="([^"]*)"/.exec(attributes)?.[1] ?? '';
    if (name === '/li') return /<\/(p|ul|ol|pre)>\n*$/.test(html.slice(Math.max(0, at - 9), at)) ? '' : '\n';
    if (name === '/ul' || name === '/ol') return lists.length === 0 ? '\n' : '';
    if (name === 'br' && tag.endsWith('\n')) return '\n';
    if (name !== 'li') return MARKS[name] ?? (ENDS_BLOCK.test(name) ? (lists.length === 0 ? '\n\n' : '\n') : '');
    const number = lists.at(-1);
    if (number !== undefined) lists[lists.length - 1] = number + 1;
    return `${'  '.repeat(Math.max(0, lists.length - 1))}${number === undefined ? MARKS.li : `${number}. `}`;
  };
  return html
    .replace(/\n<\/code><\/pre>/g, '</pre>\n')
    .replace(/<(\/?\w+)([^<>]*)>(?:(?<!<\/(?:a|em|strong|code|del|sup|sub)>)\n)?/g, replacement)
    .replace(/&(lt|gt|quot|amp);/g, (entity) => ENTITIES[entity])
    .replaceAll('\t\n', '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
