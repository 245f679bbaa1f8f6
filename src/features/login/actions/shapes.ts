// Commands come in a few shapes. A link of such a shape is left alone whatever its words, unless it is shown to be a page.
import { type Address, isId } from './Address.js';
import { holdsAnswer, opposedFlags } from './answers.js';
import { isCommandParameter } from './commandInAddress.js';
import { asksToView, echoes, isReading, type Label, nameOf, namesThing } from './labels.js';
import { bearsId, type Link } from './rows.js';
import { isAnswer, namesObject, phraseOf, showsOnly, wordsOf } from './words.js';

const MOST_WORDS = 4;
/** Parameters that hold an operation in one program, and something else in the next. */
const LOOSE_PARAMETER = /^(\w{1,2}|mode|event|what|job|set)$/i;
/** What follows the verb of a command in English: "Pause all", "Build now", "Check in". */
const PARTICLE = /^(all|now|me|it|this|again|everything|in|out|up|down|on|off|back|later)$/;
const FIRST_PERSON = /^(I|[Mm]e|[Jj]e|[Ii]ch|[Yy]es|[Nn]ot|[Dd]on)(?![\p{L}-])/u;
/** What follows a verb and no noun: "Place a hold", "Track this lot". */
const DETERMINER = /^(an?|the|this|these|my|me|as|another)$/;
/** Words that end the name of a view, whatever stands before them: "Test report". */
const VIEW_ENDING = /^(view|details|overview|summary|info|report|data|results?)$/;
const FILE_NAME = /\.\w{2,4}$/;
/** Views that are also done to a record: a message is marked read, and a post is reported. */
const ALSO_VERB = /^(read|open|report|fetch|load|thanks|kudos)$/;
const CATEGORY_FOLDER =
  /^(categor|collection|department|section|topic|tag|product|service|solution|setting|region|brand)/i;

const pathOf = (segments: string[]): string => segments.join('/');
const labelWords = ({ text, hints }: Label): string[] => wordsOf(/\p{L}/u.test(text) ? text : (hints[0] ?? ''));

/** Whether the words name something to read. "Clear log" ends as "Order history" does, so the first word decides. */
function namesView(words: string[]): boolean {
  if (words.length !== 2) return showsOnly(words);
  if (VIEW_ENDING.test(words[1]) && !phraseOf(words)) return true;
  return showsOnly(words.slice(0, 1)) || (namesObject(words.slice(0, 1)) && showsOnly(words.slice(1)));
}

/** Whether the label asks for a view, and does not begin with an operation that the address spells. */
export function labelsView(link: Link): boolean {
  const { address, label } = link;
  if (namesThing(label, address)) return true;
  if (!asksToView(label)) return false;
  const words = labelWords(label);
  if (words.length !== 2 || namesView(words)) return true;
  const parts = [address.segments.at(-1) ?? '', ...address.operands.flat()];
  return !parts.some((part) => part.toLowerCase().startsWith(words[0].slice(0, 5)));
}

/** Whether the label begins with the first word of `part`, or is `part` without its spaces. */
function spells(label: Label, part: string): boolean {
  const [said, written] = [labelWords(label), wordsOf(part)];
  if (said.length === 0 || written.length === 0 || isId(part)) return false;
  return said[0] === written[0] || said.join('') === written.join('') || echoes({ ...label, text: said[0] }, part);
}

/** The last segment that is neither an id nor one of `keys`. */
function programOf({ segments }: Address, keys: string[] = []): string {
  return segments.findLast((segment) => !isId(segment) && !keys.includes(segment)) ?? '';
}

function isOperation(part: string): boolean {
  return part !== '' && !namesView(wordsOf(part)) && !namesObject(wordsOf(part));
}

function namesPage(address: Address): boolean {
  return !isOperation(programOf(address));
}

/** Whether a later link of a table's row adds an operation to the address of the first, or has a phrase for a label. */
function isRowCommand({ address, label }: Link, head: Link): boolean {
  const spelled = address.operands.filter(([, value]) => spells(label, value));
  if (spelled.length === 0)
    return !address.isBare && address.operands.length > 0 && !namesPage(address) && /^\S+ \p{Ll}/u.test(label.text);
  const extendsHead = head.address.operands.length > 0 && address.url.startsWith(`${head.address.url}&`);
  return extendsHead && spelled.some(([, value]) => isOperation(value));
}

/** The shapes of one page's links. */
export class Shapes {
  readonly #here: Address;
  readonly #names: Set<Link>;
  readonly #opposed: Set<Address>;
  /** The paths of the page and of its links. */
  readonly #paths: Set<string>;
  /** The words and ids of the links that end in a word after an id, by the path before the id. */
  readonly #endings = new Map<string, { words: Set<string>; ids: Set<string> }>();
  /** The path and name of each parameter that selects a known command. */
  readonly #selectors = new Set<string>();
  /** The first link of each row that has a label of words. */
  readonly #rowHeads = new Map<unknown, Link>();
  /** The folders of the known commands, by the element that holds their links. */
  readonly #commandFolders = new Map<unknown, Set<string>>();

  /** `names` are the links that bear a record's name, and `commands` the links that are known to act. */
  constructor(here: Address, links: Link[], names: Set<Link>, commands: Link[]) {
    this.#here = here;
    this.#names = names;
    const addresses = new Set(links.map(({ address }) => address));
    this.#opposed = opposedFlags(addresses, here);
    this.#paths = new Set([here, ...addresses].map(({ segments }) => pathOf(segments)));
    for (const { segments, wordAfterId } of addresses) {
      if (!wordAfterId) continue;
      const key = pathOf(segments.slice(0, -2));
      const { words, ids } = this.#endings.get(key) ?? { words: new Set<string>(), ids: new Set<string>() };
      this.#endings.set(key, { words: words.add(wordAfterId), ids: ids.add(segments[segments.length - 2]) });
    }
    for (const link of links.toReversed()) if (/\p{L}/u.test(link.label.text)) this.#rowHeads.set(link.look.row, link);
    for (const command of commands) this.#addCommand(command);
  }

  /** Whether the link has a command's shape, and nothing shows it to be a page. */
  suggestsCommand(link: Link): boolean {
    const { address, label } = link;
    if (address.isFile || address.isDocument || label.isCode) return false;
    if (address.parameters.length === 0 && FILE_NAME.test(address.segments.at(-1) ?? '')) return false;
    if (this.#answers(link)) return true;
    if (this.#isAlsoVerb(link)) return true;
    if (this.#names.has(link) || link.look.isHeading || labelsView(link) || label.isPicture) return false;
    if (this.#selectsOperation(link)) return !this.#isMenuEntry(link);
    if (address.wordAfterId) return this.#operatesAfterId(link, address.wordAfterId);
    if (!/[\p{L}\d]/u.test(label.text)) return this.#isIconOnRecord(link);
    const words = labelWords(label);
    const isLong = words.length > MOST_WORDS && !words.includes('this');
    if (words.length === 0 || isLong || (address.isBare && bearsId(link)) || isReading(address)) return false;
    if (this.#speaksAsCommand(link, words)) return true;
    return !this.#isMenuEntry(link) && (this.#spellsOperation(link) || this.#isSecondAddress(link));
  }

  /** Whether the link stands in the site's navigation or among tabs, with no command beside it. */
  #isMenuEntry(link: Link): boolean {
    const { address, label, look } = link;
    const isPlain = look.isInMenu && !look.isButton && /\p{L}/u.test(label.text) && address.operands.length <= 1;
    return (
      isPlain &&
      !this.#isBesideCommand(link) &&
      !labelWords(label)
        .slice(1)
        .some((word) => PARTICLE.test(word))
    );
  }

  #addCommand({ address, label, look }: Link): void {
    const { segments, operands } = address;
    for (const [name, value] of operands) {
      if (phraseOf(wordsOf(value))?.leads && operands.length > 1) this.#selectors.add(`${pathOf(segments)}?${name}`);
    }
    // A link to log out, or to a form, stands among ordinary pages.
    const verbs = [nameOf(label), address.url.slice(-100)].map((text) => phraseOf(wordsOf(text))?.verb);
    if (
      !look.container ||
      verbs.includes('logout') ||
      verbs.includes('edit') ||
      /^(new|add|create)\b/i.test(label.text)
    )
      return;
    const folders = this.#commandFolders.get(look.container) ?? new Set();
    this.#commandFolders.set(look.container, folders.add(pathOf(segments.slice(0, -1))));
  }

  #isBesideCommand({ address, look }: Link): boolean {
    return this.#commandFolders.get(look.container)?.has(pathOf(address.segments.slice(0, -1))) ?? false;
  }

  #hasSign(link: Link): boolean {
    return link.look.isButton || link.look.isNofollow || this.#isBesideCommand(link);
  }

  #answers(link: Link): boolean {
    const { address, label, look } = link;
    const words = labelWords(label);
    if (/\p{L}/u.test(label.text) && labelsView(link) && !FIRST_PERSON.test(label.text)) return false;
    if (this.#opposed.has(address)) return !look.isInMenu;
    if (holdsAnswer(address)) return !this.#isMenuEntry(link) && !(address.parameters.length === 0 && words.length > 3);
    return isAnswer(words) && !/^(up|down)$/.test(words[0]) && !address.isBare && !isReading(address);
  }

  #isAlsoVerb(link: Link): boolean {
    const word = link.address.wordAfterId ?? '';
    return ALSO_VERB.test(word) && (!asksToView(link.label) || this.#isBesideCommand(link) || link.look.isNofollow);
  }

  #selectsOperation({ address: { segments, operands } }: Link): boolean {
    return operands.some(
      ([name, value]) =>
        (isCommandParameter(name) || this.#selectors.has(`${pathOf(segments)}?${name}`)) &&
        /^\p{L}/u.test(value) &&
        !namesView(wordsOf(value)),
    );
  }

  /** `/tickets/7/escalate` acts, while `/products/7/kettle` only adds the record's name to its address. */
  #operatesAfterId(link: Link, word: string): boolean {
    const { address, label } = link;
    const [written, said] = [wordsOf(word), labelWords(label)];
    if (namesView(written) || written.length > MOST_WORDS || written.some(isId) || this.#isMenuEntry(link))
      return false;
    if (this.#hasSign(link) || address.operands.length > 0 || said.length === 0) return true;
    if (written.slice(1).some((one) => PARTICLE.test(one)) && written.length <= 3) return true;
    if (this.#paths.has(pathOf(address.segments.slice(0, -1)))) return written.length <= 2 || !spells(label, word);
    const endings = this.#endings.get(pathOf(address.segments.slice(0, -2)));
    const isNameOfEach = endings !== undefined && endings.ids.size > 1 && endings.words.size === endings.ids.size;
    if (isNameOfEach || isReading(address)) return false;
    return written.length === 1 && (said.length <= MOST_WORDS || !echoes(label, word));
  }

  #isIconOnRecord(link: Link): boolean {
    const { address, label } = link;
    const { segments, operands } = address;
    const operation = programOf(address);
    if (nameOf(label) === '' || (!address.namesRecord && address.parameters.some(([name]) => /sort/i.test(name))))
      return false;
    if (operands.length > 0) return !(address.isBare && /^(view|show|detail|download)/i.test(operation));
    if (!isOperation(operation)) return false;
    return address.hasIdInPath ? segments.length > 2 : this.#followsName(link, true);
  }

  /** "I'll be there", "Pause all". */
  #speaksAsCommand({ address, label }: Link, words: string[]): boolean {
    const { segments, operands } = address;
    if (words.length < 2) return false;
    const hasOperand = address.isBare ? operands.length > 0 && !namesPage(address) : operands.length > 0;
    const namesRecord = hasOperand || (address.hasIdInPath && segments.length > 2 && !namesPage(address));
    const last = segments.at(-1) ?? '';
    if (FIRST_PERSON.test(label.text))
      return (
        namesRecord || (!spells(label, last) && !namesPage(address) && (segments.length > 2 || address.script >= 0))
      );
    if (/^(log|sign|shop|contact)$|ing$/.test(words[0])) return false;
    if (DETERMINER.test(words[1]) && namesRecord && words.length <= MOST_WORDS && !address.isBare) return true;
    if (DETERMINER.test(words[1]) && last === words[0]) return true;
    const isImperative = PARTICLE.test(words[words.length - 1]) || /^(this|my|me)$/.test(words[1]);
    return isImperative && [...segments.slice(-2), ...operands.flat()].some((part) => spells(label, part));
  }

  /** Whether the label spells a word of the address that stands where an operation would. */
  #spellsOperation(link: Link): boolean {
    const { address, label } = link;
    const { segments, operands, namesRecord } = address;
    const inQuery = operands.some(([name, value]) =>
      spells(label, name)
        ? isOperation(name) && !/^(unread|mine|all|\w+ed)$/.test(name) && !spells(label, value)
        : operands.length > 1 && LOOSE_PARAMETER.test(name) && spells(label, value) && isOperation(value),
    );
    if (inQuery) return true;
    const operation = programOf(address);
    if (!isOperation(operation) || this.#here.segments.includes(operation)) return false;
    const isSpelled = spells(label, operation);
    if (namesRecord || operands.length > 0) return isSpelled && (!address.isBare || labelWords(label).length <= 2);
    if (!isSpelled || wordsOf(operation).length > 2) return false;
    return link.look.isButton || (segments.length > 1 && this.#hasSign(link)) || this.#followsName(link, false);
  }

  /** Whether the link hands the record of its page or row to another program, under a label that is no name. */
  #isSecondAddress(link: Link): boolean {
    const { address, label, look } = link;
    const { keys, operands } = address;
    const head = this.#rowHeads.get(look.row);
    const owners = head && head.address !== address ? [this.#here, head.address] : [this.#here];
    const isName = /^\p{Lu}\S* \p{Lu}/u.test(label.text) && !PARTICLE.test(labelWords(label)[1] ?? '');
    if (isName || keys.some((key) => !isId(key) && spells(label, key) && this.#here.segments.includes(key)))
      return false;
    if (head && head.address !== address && look.cell === 'body' && isRowCommand(link, head)) return true;
    return owners.some((owner) => {
      const known = new Set(owner.keys);
      const shared = keys.filter((key) => known.has(key));
      const program = programOf(address, shared);
      if (shared.length === 0 || owner.segments.includes(program)) return false;
      // A row that leads back to its own list, with more than the record, changes that record.
      const returnsToList = owner !== this.#here && this.#here.segments.includes(program) && operands.length > 1;
      return returnsToList || (isOperation(program) && !(shared.length < keys.length && address.isBare));
    });
  }

  /** Whether the last segment follows a record that has a name for an id, as in `/users/ann/poke`. */
  #followsName({ address: { segments }, look }: Link, isIcon: boolean): boolean {
    if (segments.length < 3 || !this.#paths.has(pathOf(segments.slice(0, -1)))) return false;
    const folder = segments[segments.length - 3];
    const holdsRecords = (/[^s]s$/.test(folder) || namesObject([folder])) && !CATEGORY_FOLDER.test(folder);
    return isIcon || (holdsRecords && !look.isInList);
  }
}
