const FENCE = /^[ >]*(?:(?:[-*+]|\d+[.)]) [ >]*)*(`{3,}|~{3,}(?!~))[^`]*$/;
const LINE_MARKS = /^(?:[ >]|[-*+] |\d+[.)] |#+ )+/;
const TABLE_RULE = /^[|: -]+$/;

function plainLine(line: string): string {
  const markup =
    /\\([!-/:-@[-`{-~])|`+|!?\[|\]\((?:\\.|[^\s()\\]|\([^\s()]*\))*\)?|\]|<br>|<\/?su[bp]>|(?<! )\*+|\*+(?! )|~~|\|/g;
  let [text, position] = ['', 0];
  for (let match = markup.exec(line); match; match = markup.exec(line)) {
    const [mark, escaped] = match;
    text += line.slice(position, match.index);
    if (escaped) text += escaped;
    else if (mark === '|' || mark === '<br>') text += ' ';
    else if (mark === '<sup>') text += '^';
    else if (mark.startsWith('`')) {
      const end = line.indexOf(mark, markup.lastIndex);
      text += line.slice(markup.lastIndex, end < 0 ? line.length : end);
      markup.lastIndex = end < 0 ? line.length : end + mark.length;
    }
    position = markup.lastIndex;
  }
  return text + line.slice(position);
}

/** The fence that is open after the line. */
function fenceAfter(fence: string | undefined, line: string): string | undefined {
  const mark = FENCE.exec(line)?.[1];
  if (fence === undefined) return mark;
  return mark?.startsWith(fence) ? undefined : fence;
}

/** What a reader sees of the Markdown that the plugin `markdown` writes, from `start` on, on one line. */
export function plainText(markdown: string, start = 0): string {
  const lines: string[] = [];
  let fence = markdown.slice(0, start).split('\n').reduce(fenceAfter, undefined);
  for (const line of markdown.slice(start).split('\n')) {
    const wasOpen = fence;
    fence = fenceAfter(fence, line);
    if (fence !== wasOpen) continue;
    if (fence !== undefined) lines.push(line);
    else if (!TABLE_RULE.test(line)) lines.push(plainLine(line.replace(LINE_MARKS, '')));
  }
  return lines.join(' ').replace(/\s+/g, ' ').trim();
}
