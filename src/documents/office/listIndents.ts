const ITEM = /^ *(?:[-*+]|\d{1,9}[.)]) /;
const FENCE = /^[ >]*(?:(?:[-*+]|\d{1,9}[.)]) )?```/;

interface Item {
  /** Where its text starts, as it was written and as it is now. */
  written: number;
  indent: number;
  /** How far the library has indented what it holds. */
  inner?: number;
}

/** The library indents past a label such as `- 1.2 `, which makes code of what the item holds. */
export function withListIndents(markdown: string): string {
  const open: Item[] = [];
  let isInCode = false;
  return markdown.replace(/^( *)(\S.*)$/gm, (line, spaces: string, rest: string) => {
    while (open.length > 0 && spaces.length < open[open.length - 1].written) open.pop();
    const holder = open.at(-1);
    if (holder) holder.inner ??= spaces.length;
    const excess = holder ? Math.min(spaces.length, holder.inner as number) - holder.indent : 0;
    const marker = isInCode ? undefined : ITEM.exec(line)?.[0];
    if (marker) open.push({ written: marker.length, indent: marker.length - excess });
    if (FENCE.test(line)) isInCode = !isInCode;
    return spaces.slice(excess) + rest;
  });
}
