// A rough reading of what a page shows before its scripts run. It takes time in step with the page.

export interface Outline {
  /** The characters of visible text, and those of them outside links, menus, banners and footers. */
  text: number;
  prose: number;
  links: number;
  /** Whether it has an image, a frame, a form's field or a meta refresh. */
  hasOtherContent: boolean;
  /** The addresses of its scripts, and the code of those that have none. */
  scriptUrls: string[];
  inlineCode: string;
  /** The containers that are empty, or only say that they are loading. */
  holes: Hole[];
}

export interface Hole {
  tag: string;
  id: string;
  classes: string;
}

const TAG = /<!--|<(\/?)([a-z][\w-]*)(?![\w-])([^<>]*)>/gi;
/** What is still read in a page with enough prose: the parts to pass over, and named containers without a heading. */
const NOTABLE =
  /<(?:!--|(?:script|style|noscript|template|svg|textarea|nav|header|footer|aside|main|tbody)[\s>]|[a-z]\w{0,40}-|(?:div|section|article|[uo]l|table)\s(?=(?:[^<>]*\s)?id\s{0,9}=)(?![^<>]*>\s*<h\d))/gi;
const ROLES = new Map(
  Object.entries({
    unseen: 'script style noscript template title svg textarea select',
    aroundProse: 'a nav header footer aside button label',
    container: 'div main section article ul ol table tbody',
    otherContent: 'img video audio frame iframe object embed input canvas',
  }).flatMap(([role, tags]) => tags.split(' ').map((tag) => [tag, role])),
);
const DATA_BLOCK = /\btype\s*=\s*["']?(?!module|[\w/-]{0,30}(java|ecma)script|text\/babel)\w/i;
const PLACEHOLDER =
  /^(loading|please wait|one moment|laden|lädt|chargement|cargando|加载中)|(enable|requires?) javascript/i;
const LONGEST_PLACEHOLDER = 120;
const [ID, CLASS, SRC] = ['id', 'class', 'src'].map(
  (name) => new RegExp(`\\s${name}\\s{0,9}=\\s{0,9}(?:"([^"]*)|'([^']*)|([^\\s"']*))`, 'i'),
);

function attribute(pattern: RegExp, attributes: string): string {
  const match = pattern.exec(attributes);
  return match ? (match[1] ?? match[2] ?? match[3]) : '';
}

/** Past `enoughProse`, it stops counting, and looks only for scripts and for the holes that have a name. */
export function outlineOf(html: string, enoughProse: number = Number.POSITIVE_INFINITY): Outline {
  const outline: Outline = {
    text: 0,
    prose: 0,
    links: 0,
    hasOtherContent: false,
    scriptUrls: [],
    inlineCode: '',
    holes: [],
  };
  /** The containers that have been opened since the last content. */
  let empty: [tag: string, attributes: string][] = [];
  let aroundProse = 0;
  let from = 0;
  const addText = (end: number): void => {
    if (end === from || (end === from + 1 && html[from] === '\n')) return;
    const text = html.slice(from, end).trim();
    if (text === '' || /^<[!?]/.test(text) || (text.length <= LONGEST_PLACEHOLDER && PLACEHOLDER.test(text))) return;
    outline.text += text.length;
    if (aroundProse === 0) outline.prose += text.length;
    empty = [];
  };
  const skipTo = (end: RegExp): string => {
    end.lastIndex = from;
    const found = end.exec(html);
    const skipped = html.slice(from, found?.index);
    from = TAG.lastIndex = found ? end.lastIndex : html.length;
    return skipped;
  };

  const nextTag = (): RegExpExecArray | null => {
    if (outline.prose > enoughProse && empty.length === 0 && aroundProse === 0) {
      NOTABLE.lastIndex = TAG.lastIndex;
      from = TAG.lastIndex = NOTABLE.exec(html)?.index ?? html.length;
    }
    return TAG.exec(html);
  };

  TAG.lastIndex = 0;
  for (let match = nextTag(); match; match = nextTag()) {
    addText(match.index);
    from = TAG.lastIndex;
    const [, closes, name, attributes] = match;
    const tag = name?.toLowerCase();
    const role = ROLES.get(tag);
    if (!tag) skipTo(/-->/g);
    else if (closes) {
      if (role === 'aroundProse') aroundProse = Math.max(0, aroundProse - 1);
      if (empty.at(-1)?.[0] !== tag) continue;
      const [, opening] = empty.pop() as string[];
      if (aroundProse === 0)
        outline.holes.push({ tag, id: attribute(ID, opening), classes: attribute(CLASS, opening) });
    } else if (role === 'unseen') {
      const content = tag === 'svg' && attributes.endsWith('/') ? '' : skipTo(new RegExp(`</${tag}[^<>]*>`, 'gi'));
      if (tag !== 'script' || DATA_BLOCK.test(attributes)) continue;
      const url = attribute(SRC, attributes);
      if (url) outline.scriptUrls.push(url);
      else outline.inlineCode += content;
    } else if (role === 'container' || (!role && tag.includes('-'))) empty.push([tag, attributes]);
    else if (role === 'aroundProse') {
      aroundProse++;
      if (tag === 'a' && /\shref/i.test(attributes)) outline.links++;
    } else if (role === 'otherContent' || (tag === 'meta' && /equiv\W{1,9}refresh/i.test(attributes))) {
      outline.hasOtherContent = true;
      if (!/load|spin|logo|splash/i.test(attributes)) empty = [];
    }
  }
  addText(html.length);
  return outline;
}
