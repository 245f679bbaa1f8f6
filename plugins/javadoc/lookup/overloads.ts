import { PRIMITIVES } from '../query/arguments.js';
import { type Argument, LAMBDA, NULL, UNKNOWN } from '../query/Reading.js';
import type { TypeRecord } from '../records.js';
import { type Catalog, lastWord } from './Catalog.js';
import { NEAR, NO_MATCH, OTHER_CASE } from './closeness.js';
import { erased, isField, OBJECT, type Possession, sameType, typesInId } from './Inheritance.js';

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];
const BOXES: Record<string, string> = { int: 'Integer', char: 'Character' };
/** What literals and the usual collections are, for an index without the JDK's own pages. */
const JDK_SUPERTYPES: [types: RegExp, supertypes: string[]][] = [
  [/^(java\.lang\.)?String$/, ['CharSequence', 'Comparable', 'Serializable']],
  [/^(java\.lang\.)?(Byte|Short|Integer|Long|Float|Double)$/, ['Number', 'Comparable', 'Serializable']],
  [/^(java\.lang\.)?(Boolean|Character)$/, ['Comparable', 'Serializable']],
  [/^(java\.lang\.)?StringBu(ilder|ffer)$/, ['CharSequence', 'Appendable', 'Serializable']],
  [/^(java\.util\.)?(Array|Linked)?List$/, ['List', 'Collection', 'Iterable']],
  [/^(java\.util\.)?(Hash|LinkedHash)?Set$/, ['Set', 'Collection', 'Iterable']],
  [/^(java\.util\.)?Collection$/, ['Iterable']],
  [/^(java\.util\.)?(Hash|LinkedHash)Map$/, ['Map']],
];

// As in Java, an overload that needs no conversion beats one that widens, then one that boxes, then one with `...`.
const WIDENED = 1;
/** The value's supertypes are unknown. */
const GUESSED = 4.5;
const BOXED = 100;
const SPREAD = 10_000;

const isPrimitive = (type: string): boolean => PRIMITIVES.includes(type);

const boxOf = (primitive: string): string =>
  `java.lang.${BOXES[primitive] ?? primitive[0].toUpperCase() + primitive.slice(1)}`;

function primitiveConversion(value: string, parameter: string, catalog: Catalog): number {
  if (!isPrimitive(parameter)) return BOXED + conversion(boxOf(value), parameter, catalog);
  const from = WIDENING.indexOf(value === 'char' ? 'short' : value);
  const steps = WIDENING.indexOf(parameter) - from;
  return from >= 0 && steps > 0 ? steps * WIDENED : NO_MATCH;
}

/** For a `value` whose type has no page in the index. */
function undocumentedConversion(value: string, parameter: string, isParameterKnown: boolean): number {
  const supertypes = JDK_SUPERTYPES.find(([types]) => types.test(value))?.[1];
  if (!supertypes) return isParameterKnown && value.startsWith('java.') ? NO_MATCH : GUESSED;
  return supertypes.includes(lastWord(parameter)) ? WIDENED : NO_MATCH;
}

/** What it costs to pass a `value` as a `parameter`. */
function conversion(value: string, parameter: string, catalog: Catalog): number {
  if (value === UNKNOWN || sameType(value, parameter)) return 0;
  if (isPrimitive(value)) return primitiveConversion(value, parameter, catalog);
  if (isPrimitive(parameter)) {
    const unboxed = PRIMITIVES.find((primitive) => sameType(boxOf(primitive), value));
    return unboxed ? BOXED + conversion(unboxed, parameter, catalog) : NO_MATCH;
  }
  if (value === NULL) return parameter === OBJECT ? WIDENED : 0;
  const isArray = parameter.endsWith('[]');
  const known = catalog.type(parameter);
  if (value === LAMBDA) {
    const mayBeFunction = known
      ? known.kind === 'interface'
      : !isArray && !/^java\.lang\.(?:Object|String)$/.test(parameter);
    return mayBeFunction ? 0 : NO_MATCH;
  }
  if (parameter === OBJECT) return 3 * WIDENED;
  if (isArray || value.endsWith('[]')) {
    if (!isArray || !value.endsWith('[]') || isPrimitive(value.slice(0, -2))) return NO_MATCH;
    return conversion(value.slice(0, -2), parameter.slice(0, -2), catalog);
  }
  const candidates = catalog.typesByName.get(lastWord(value).toLowerCase())?.filter(({ id }) => sameType(id, value));
  if (!candidates?.length) return undocumentedConversion(value, parameter, known !== undefined);
  // Of two interfaces, the one that extends the other is the nearer.
  const nearness = (known?.allInterfaces.length ?? 0) / 1000;
  return candidates.some((type) => catalog.isA(type, parameter)) ? WIDENED - nearness : NO_MATCH;
}

function callCost(given: Argument[], parameters: string[], catalog: Catalog): number {
  if (given.length !== parameters.length) return NO_MATCH;
  return given.reduce((sum, { declared = '', type = '', value }, at) => {
    if (value !== undefined) return sum + conversion(value, parameters[at], catalog);
    if (sameType(parameters[at].toLowerCase(), declared)) return sum;
    const cost = conversion(type, parameters[at], catalog);
    return cost === GUESSED ? NO_MATCH : sum + cost;
  }, 0);
}

function fitAsCall(given: Argument[], possession: Possession, owner: TypeRecord, catalog: Catalog): number {
  const parameters = erased(possession.parameterTypes, owner);
  const plain = callCost(given, parameters, catalog);
  const fixed = parameters.slice(0, -1);
  if (!possession.member.id.endsWith('...)') || given.length < fixed.length) return plain;
  const spread = Array<string>(given.length - fixed.length).fill(parameters[fixed.length].slice(0, -2));
  return Math.min(plain, SPREAD + callCost(given, [...fixed, ...spread], catalog));
}

/** The types may be typed as declared, as the heir fills them in, or erased. */
function fitAsDeclaration(given: Argument[], { member, parameterTypes }: Possession, owner: TypeRecord): number {
  if (given.length !== parameterTypes.length) return NO_MATCH;
  const fit = [typesInId(member), parameterTypes, erased(parameterTypes, owner)].findIndex((types) =>
    types.every((type, at) => sameType(type.toLowerCase(), given[at].declared ?? '')),
  );
  return fit < 0 ? NO_MATCH : fit / 10;
}

/**
 * A cost for each of the `overloads` of one name. Those that have the `given` types are exact; failing that, those
 * that a call with the `given` values could mean. The others are near matches.
 */
export function overloadCosts(
  given: Argument[],
  overloads: Possession[],
  owner: TypeRecord,
  catalog: Catalog,
): number[] {
  const each = (fit: (overload: Possession) => number): number[] =>
    overloads.map((overload) => (isField(overload.member) ? NO_MATCH : fit(overload)));
  const miss = ({ member, parameterTypes }: Possession): number =>
    isField(member) || parameterTypes.length !== given.length ? NEAR + OTHER_CASE / 2 : NEAR;
  const declared = each((overload) => fitAsDeclaration(given, overload, owner));
  if (declared.some(Number.isFinite)) return declared.map((cost, at) => Math.min(cost, miss(overloads[at])));
  const called = each((overload) => fitAsCall(given, overload, owner, catalog));
  const best = Math.min(...called);
  // An argument of an unknown type may suit an overload that the others suit less.
  const isOpen = given.some(({ value }) => value === UNKNOWN);
  return called.map((cost, at) => {
    if (cost === NO_MATCH) return miss(overloads[at]) + OTHER_CASE / 4;
    return cost === best ? 0.3 : isOpen && cost < SPREAD ? 0.4 : NEAR;
  });
}
