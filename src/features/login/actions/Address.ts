import { unescape as percentDecode } from 'node:querystring';

const SCRIPT_SUFFIX = /\.(php\d?|aspx?|ashx|jspa?|jsf|do|action|cgi|pl|py|cfm)$/i;
const DOCUMENT_SUFFIX = /\.(x?html?|json|md|txt)$/i;
const STATIC_FILE = /\.(png|gif|jpe?g|svg|webp|avif|ico|css|m?js|map|woff2?|ttf|eot|pdf|mp[34]|webm|zip|gz)$/i;
const ROUTE_PARAMETER = /^(r|route|page|p|view|module|controller)$/i;
/** Parameters that choose among the same records, or say where to go afterwards. */
const VIEW_PARAMETER =
  /^(q|s|query|search|term|tag|next|from|to|pg|start|offset|limit|per_?page|dir|lang|locale|tab|year|month|m|v|ver|(return|redirect|back|sort|filter|page|order_?by)\w{0,10})$/i;
const RECORD_ID = /^(\d+|(?=.*\d)[\da-f-]{12,}|[a-z]{1,5}-\d+)$/i;
/** A record's name that is marked as one: `@ann`, `77-oak-table`. */
const RECORD_SLUG = /^([@~]\w|(?!(19|20)\d\d-)\d+-\p{L})/u;
const YEAR = /^(19|20)\d\d$/;

export type Parameter = [name: string, value: string];

/** A URL in the parts by which it is judged. */
export class Address {
  /** The path's segments, decoded and without a suffix, and then the segments of a route that a parameter holds. */
  readonly segments: string[];
  readonly parameters: Parameter[];
  /** The parameters that may name a record or an operation. */
  readonly operands: Parameter[];
  /** The index of the segment that names a program, or -1. */
  readonly script: number;
  /** An image, style sheet or other file that is served as it is. */
  readonly isFile: boolean;
  /** Such as `/guide.html`, without a query. */
  readonly isDocument: boolean;
  readonly hasIdInPath: boolean;
  readonly hasIdInQuery: boolean;

  constructor(readonly url: string) {
    const { pathname, search } = new URL(url);
    const path = pathname.split('/').flatMap((segment) => percentDecode(segment).split(';', 1)[0] || []);
    this.parameters = [...new URLSearchParams(search.replaceAll(';', '&'))];
    const isRoute = ([name, value]: Parameter): boolean =>
      ROUTE_PARAMETER.test(name) ? !/^\d*$/.test(value) : value === '' && name.includes('/');
    const route = this.parameters.filter(isRoute).flatMap(([name, value]) => (value || name).split('/'));
    const isView = ([name, value]: Parameter): boolean =>
      VIEW_PARAMETER.test(name) || (name === 'select' && !isId(value));
    this.operands = this.parameters.filter((one) => !isRoute(one) && !isView(one));
    this.script = path.findIndex((segment) => SCRIPT_SUFFIX.test(segment));
    this.segments = [...path.map((one) => one.replace(SCRIPT_SUFFIX, '').replace(DOCUMENT_SUFFIX, '')), ...route];
    this.isFile = STATIC_FILE.test(pathname) && this.script < 0;
    this.isDocument = search === '' && this.script < 0 && /\.x?html?$/i.test(pathname);
    this.hasIdInPath = !this.isDocument && this.segments.some((one, at) => isId(one) && !this.#isDateOrPage(at));
    this.hasIdInQuery = this.operands.some(
      ([name, value]) => isId(value) || (/(^|_)id$|Id$/.test(name) && value !== ''),
    );
  }

  /** Whether the address holds the id of a record. A year is no id. */
  get namesRecord(): boolean {
    return this.hasIdInQuery || this.hasIdInPath;
  }

  /** The last segment, if it follows a record's id: `escalate` in `/tickets/7/escalate`. */
  get wordAfterId(): string | undefined {
    const [id = '', word = ''] = this.segments.slice(-2);
    const follows =
      (isId(id) || RECORD_SLUG.test(id)) &&
      !this.#isDateOrPage(this.segments.length - 2) &&
      !this.isDocument &&
      !this.isFile;
    return follows && /^\p{L}[^.]*$/u.test(word) && !isId(word) ? word : undefined;
  }

  /** The values by which the address may name a record: its ids, its operands, and a name in the last segment. */
  get keys(): string[] {
    const { segments, operands } = this;
    const inPath = segments.flatMap((one, at) => {
      if (RECORD_SLUG.test(one)) return /^\d+/.exec(one)?.[0] ?? one.slice(1);
      return isId(one) || (at > 0 && at === segments.length - 1 && at !== this.script) ? one : [];
    });
    return [...inPath, ...operands.flatMap(([, value]) => value || [])];
  }

  /** Whether the address names a record and nothing else, as `/orders/5` and `order.php?id=5` do. */
  get isBare(): boolean {
    const { operands, segments } = this;
    if (operands.length === 0) return isId(segments.at(-1) ?? '');
    return operands.every(([name]) => /id$|^(p|n[or]?|num(ber)?|slug|name|title)$/i.test(name));
  }

  #isDateOrPage(at: number): boolean {
    const { segments } = this;
    return segments[at - 1] === 'page' || segments.slice(Math.max(0, at - 2), at + 1).some((one) => YEAR.test(one));
  }
}

export function isId(text: string): boolean {
  return text.length <= 64 && RECORD_ID.test(text);
}
