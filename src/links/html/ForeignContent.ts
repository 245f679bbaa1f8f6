import type { Tokenizer } from './Tokenizer.js';

export type Namespace = 'html' | 'svg' | 'math';

interface OpenElement {
  name: string;
  /** The namespace of the start tags inside it. */
  inside: Namespace;
  foreign: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(' '));

/** Their start tags end the SVG or MathML that they appear in. */
const BREAKOUTS = words(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta ' +
    'nobr ol p pre ruby s small span strong strike sub sup table tt u ul var',
);
/** Further elements that may be open around an `<svg>` which was left unclosed. */
const CONTAINERS = words('a article aside button figure footer header label main nav section td template th tr');
const VOID = words('area base br col embed frame hr image img input link meta param source track wbr');
const HOLDS_HTML = { svg: words('foreignobject desc title'), math: words('mi mo mn ms mtext') };

/**
 * The one part of HTML's tree construction that tokenizing depends on: inside `<svg>` and `<math>`, no element holds
 * raw text. Elements are tracked only there.
 */
export class ForeignContent {
  readonly #open: OpenElement[] = [];
  /** How many of each name are open, so that a stray end tag costs no search. */
  readonly #counts = new Map<string, number>();

  constructor(private readonly xml: boolean) {}

  get active(): boolean {
    return this.#open.length > 0;
  }

  get hasCdata(): boolean {
    return this.active && (this.#open.at(-1) as OpenElement).foreign;
  }

  /** Takes a start tag, and answers with its element's namespace. */
  open(tag: Tokenizer): Namespace {
    const { name } = tag;
    if (!this.active && name !== 'svg' && name !== 'math') return 'html';
    if (!this.xml && breaksOut(tag)) this.#leave();
    const parent = this.#open.at(-1);
    const around = parent?.inside ?? 'html';
    const isRoot =
      around === 'html' ? name === 'svg' || name === 'math' : name === 'svg' && parent?.name === 'annotation-xml';
    const namespace = isRoot ? (name as Namespace) : around;
    const foreign = namespace !== 'html';
    const empty = foreign || this.xml ? tag.selfClosing : VOID.has(name);
    if (!empty && (foreign || parent)) {
      this.#open.push({ name, foreign, inside: foreign && !holdsHtml(tag, namespace) ? namespace : 'html' });
      this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    }
    return namespace;
  }

  close(name: string): void {
    if (!this.active) return;
    if (this.#counts.get(name)) while (this.#pop() !== name);
    else if (CONTAINERS.has(name) || (BREAKOUTS.has(name) && name !== 'body')) this.#leave();
  }

  #leave(): void {
    while (this.active && this.#open.at(-1)?.inside !== 'html') this.#pop();
  }

  #pop(): string {
    const { name } = this.#open.pop() as OpenElement;
    this.#counts.set(name, (this.#counts.get(name) as number) - 1);
    return name;
  }
}

function breaksOut(tag: Tokenizer): boolean {
  return BREAKOUTS.has(tag.name) || (tag.name === 'font' && ['color', 'face', 'size'].some((name) => tag.find(name)));
}

function holdsHtml(tag: Tokenizer, namespace: 'svg' | 'math'): boolean {
  if (namespace === 'svg' || tag.name !== 'annotation-xml') return HOLDS_HTML[namespace].has(tag.name);
  return /^(?:text\/html|application\/xhtml\+xml)$/i.test(tag.value('encoding') ?? '');
}
