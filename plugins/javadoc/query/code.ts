// Names, calls, statements and declarations.
import { readArguments } from './arguments.js';
import { CONSTRUCTOR, dotted, pathOf, type Reading, type Step } from './Reading.js';
import { bare, NAME, splitList, withoutAnnotations } from './source.js';

const KEYWORDS = [
  'import package return throw throws assert else extends implements permits instanceof',
  'public protected private abstract default static final transient volatile synchronized native sealed non-sealed',
].join(' ');
// What may stand before the part of a line that names something. The last one is a cast.
const LEAD_IN = new RegExp(
  `^(?:(?:${KEYWORDS.replaceAll(' ', '|')})\\s+|(?:if|while|for|try|catch|switch)\\s*\\(|(?:this|super)\\s*(?=\\.|::)|` +
    `[\\s!{}*+-]|\\([\\w.[\\] ]+\\)(?=\\s*[\\w"]))+`,
);
const TYPE_DECLARATION = new RegExp(`^(?:class|@?interface|enum|record)\\s+(${NAME}(?:\\.${NAME})*)`, 'u');
const STEP = new RegExp(`^(${NAME}|<init>|\\*)?\\s*`, 'iu');
const SEPARATOR = /^(?:\.(?!\.)|#|::|%)\s*/;
const DIMENSIONS = /^(?:\[[^\]]*\]\s*|\.\.\.\s*)+/;
const MOST_WORDS = 6;

/** chain: [ "new" ] [ step ] { ( "." | "#" | "::" | "%" ) step };  step: name [ "(" arguments [ ")" ] ] */
function readChain(source: string): { reading: Reading; rest: string } {
  let creates = /^new\s+\S/.test(source);
  let rest = source.replace(/^new\s+(?=\S)/, '').replace(/^""/, 'java.lang.String');
  const path: Step[] = [];
  let wanted: Reading['wanted'];
  for (;;) {
    const [taken, word = ''] = STEP.exec(rest) as RegExpExecArray;
    const isConstructor = path.length > 0 && /^(?:new|<init>)$/i.test(word);
    const step: Step = { name: isConstructor ? CONSTRUCTOR : word.replace('*', '') };
    rest = rest.slice(taken.length);
    if (word) path.push(step);
    if (word && rest.startsWith('(')) {
      const list = splitList(rest);
      const call = { isCall: true, arguments: readArguments(list.items, list.rest !== undefined, stepsOf) };
      if (creates) path.push({ name: CONSTRUCTOR, ...call });
      else Object.assign(step, call);
      creates = false;
      rest = list.rest ?? '';
    }
    if (DIMENSIONS.test(rest)) creates = false;
    rest = rest.replace(DIMENSIONS, '');
    const separator = SEPARATOR.exec(rest)?.[0];
    if (!separator) {
      if (!word && path.length > 0) path.push(step);
      break;
    }
    wanted = separator.startsWith('%') ? 'field' : separator.startsWith('.') && word ? undefined : 'member';
    rest = rest.slice(separator.length);
  }
  if (creates && path.length > 0) path.push({ name: CONSTRUCTOR });
  return { reading: { path, wanted }, rest };
}

/** Undefined for what is more than a chain, such as a sum. */
function stepsOf(source: string): Step[] | undefined {
  const { reading, rest } = readChain(source);
  // An element of an array is not of the array's type.
  return rest === '' && !source.endsWith(']') ? reading.path : undefined;
}

function withAlternatives(reading: Reading): Reading[] {
  const { path } = reading;
  const last = path.at(-1)?.name;
  const owner = path.slice(0, -1);
  // `String.class`, `String.java`
  if (owner.length > 0 && /^(?:class|java|this)$/.test(last ?? '')) return [reading, { path: owner }];
  // An interface is made with `new` too, and has no constructor.
  return last === CONSTRUCTOR ? [reading, { path: owner, isSubstitute: true }] : [reading];
}

/** `String replace`, `hash map`, `concurrent hash map put` */
function readWords(words: string[], last: Step): Reading[] {
  if (words.length > MOST_WORDS) return [];
  const names = (parts: string[]): Reading => {
    const path = pathOf(parts.join('.').split('.'));
    return { path: [...path.slice(0, -1), { ...last, name: path[path.length - 1].name }] };
  };
  const splits = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(''), words.slice(at + 1).join('')]);
  return [words, ...(words.length > 2 ? splits.toReversed() : []), [words.join('')]].map(names);
}

/** Chains that follow each other, with only spaces between them. */
function readChains(text: string): { chains: Reading[]; rest: string } {
  const { reading, rest } = readChain(text);
  const goesOn = /^[\p{ID_Start}_$]/u.test(rest) && !reading.path.some(({ isCall }) => isCall);
  if (!goesOn || /^(?:extends|implements|throws)\s/.test(rest)) return { chains: [reading], rest };
  const more = readChains(rest);
  return { chains: [reading, ...more.chains], rest: more.rest };
}

/** `isCode` says that the text is surely no list of search words. */
function readStatement(text: string, isCode: boolean): Reading[] {
  const statement = text.replace(LEAD_IN, '');
  const afterAnnotations = withoutAnnotations(statement);
  if (afterAnnotations !== statement) {
    const annotation = pathOf(dotted(readChain(statement.slice(1).split('(', 1)[0]).reading.path).split('.'));
    return [...readStatement(afterAnnotations, true), { path: annotation, isAnnotation: true }];
  }
  const declared = TYPE_DECLARATION.exec(statement)?.[1];
  if (declared) return [{ path: pathOf(declared.split('.')) }];
  const tested = /^[^(=]*\sinstanceof\s(.*)/.exec(statement)?.[1];
  const { chains, rest } = readChains(tested ?? statement);
  const [first] = chains;
  const last = chains[chains.length - 1];
  const assigned = /^=(?!=)/.test(rest) ? readStatement(rest.slice(1), true) : [];
  if (chains.length === 1) return [...assigned, ...withAlternatives(first)];
  // `List names = …`, `catch (IOException e)`
  if (tested || /^[=:)|,]/.test(rest)) return [...assigned, first];
  const lastStep = last.path.at(-1);
  if (!lastStep) return [first];
  const words = last.path.slice(0, -1).some(({ isCall }) => isCall)
    ? []
    : readWords(
        chains.map(({ path }) => dotted(path)),
        lastStep,
      );
  // `String toString()`, `int MAX_VALUE`: with a modifier, the first word is no owner but what the member gives.
  const asMember: Reading = { ...last, wanted: last.wanted ?? 'member' };
  const isConstant = /^[\p{Lu}\d_]+$/u.test(lastStep.name);
  const hasModifier = /\b(?:public|protected|private|static|abstract|default)\s/.test(text.slice(0, -statement.length));
  if (lastStep.isCall || isConstant) return hasModifier ? [asMember, ...words] : [...words, asMember];
  return [...words, { ...first, isSubstitute: !isCode && !hasModifier }];
}

export function readCode(code: string): Reading[] {
  const text = bare(code.replace(/(?<=\p{L})-(?=\p{L})(?<!\bnon-)/gu, ' '));
  // `class loader` and `enum set` only look like declarations.
  const words = /^(?:class|interface|enum|record|default|abstract|package)(?: \p{L}+)+$/u.test(text);
  return [...(words ? readWords(text.split(' '), { name: '' }) : []), ...readStatement(text, /[<[;]/.test(code))];
}
