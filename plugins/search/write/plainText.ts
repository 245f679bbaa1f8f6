const FENCE = /^[ >]*(?:(?:[-*+]|\d+[.)]) [ >]*)*(`{3,}|~{3,}(?!~))[^`]*$/;
const LINE_MARKS = /^(?:[ >]|[-*+] |\d+[.)] |#+ )+/;
const TABLE_RULE = /^[|: -]+$/;

export interface PlainText {
  text: string;
  /** How many of the characters are the text of links. */
  linked: number;
}

function plainLine(line: string): PlainText {
  const markup =
    /\\([!-/:-@[-`{-~])|`+|!?\[|\]\((?:\\.|[^\s()\\]|\([^\s()]*\))*\)?|<br>|<\/?su[bp]>|(?<! )\*+|\*+(?! )|~~|\|/g;
  let [text, linked, position, linkStart] = ['', 0, 0, 0];
  for (let match = markup.exec(line); match; match = markup.exec(line)) {
    const [mark, escaped] = match;
    text += line.slice(position, match.index);
    if (escaped) text += escaped;
    else if (mark === '|' || mark.startsWith('<')) text += ' ';
    else if (mark.endsWith('[')) linkStart = text.length;
    else if (mark.startsWith(']')) [linked, linkStart] = [linked + text.length - linkStart, text.length];
    else if (mark.startsWith('`')) {
      const end = line.indexOf(mark, markup.lastIndex);
      text += line.slice(markup.lastIndex, end < 0 ? line.length : end);
      markup.lastIndex = end < 0 ? line.length : end + mark.length;
    }
    position = markup.lastIndex;
  }
  return { text: text + line.slice(position), linked };
}

/** The URLs that the Markdown links to, each once. */
export function targetsIn(markdown: string): Set<string> {
  return new Set(Array.from(markdown.matchAll(/\]\((https?:(?:[^\s()]|\([^\s()]*\))*)/g), ([, url]) => url));
}

/** What a reader sees of the Markdown that the plugin `markdown` writes, on one line. */
export function plainText(markdown: string): PlainText {
  const lines: string[] = [];
  let linked = 0;
  let fence: string | undefined;
  for (const line of markdown.split('\n')) {
    const mark = FENCE.exec(line)?.[1];
    if (fence === undefined ? mark : mark?.startsWith(fence)) fence = fence === undefined ? mark : undefined;
    else if (fence !== undefined) lines.push(line);
    else if (!TABLE_RULE.test(line)) {
      const plain = plainLine(line.replace(LINE_MARKS, ''));
      lines.push(plain.text);
      linked += plain.linked;
    }
  }
  return { text: lines.join(' ').replace(/\s+/g, ' ').trim(), linked };
}
