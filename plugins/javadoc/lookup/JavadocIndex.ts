import { CONSTRUCTOR, dotted, type Reading, type Step } from '../query/Reading.js';
import { isMember, type JavadocRecord, type MemberRecord, type TypeRecord } from '../records.js';
import { Catalog, lastWord } from './Catalog.js';
import { NEAR, OTHER_CASE } from './closeness.js';
import { exactTypes, similarTypes, typesOfNearPackage, typesOfPackage } from './findTypes.js';
import { isField, typesInId } from './Inheritance.js';
import { dearer, isExact, type Match } from './Match.js';
import { MemberFinder } from './MemberFinder.js';
import { prominenceIn } from './prominence.js';
import type { Query } from './query.js';

/** How many types are searched for a member when none has exactly the name that was typed. */
const MOST_NEAR_OWNERS = 3;

/** How well the name of a variable suggests a type: `str`, `sb` and `userList` all do. */
function hintCost(variable: string, { name }: TypeRecord): number {
  const [typed, simple] = [variable.toLowerCase(), lastWord(name)];
  const lower = simple.toLowerCase();
  const initials = simple.replace(/\P{Lu}/gu, '').toLowerCase();
  return typed.endsWith(lower) || (typed.length > 1 && (initials === typed || lower.startsWith(typed))) ? 0 : 0.1;
}

function annotationsFirst(matches: Match[]): Match[] {
  return matches.flatMap((match) => (match.record.kind === 'annotation' ? match : dearer([match], NEAR)));
}

/** Searches the records of a Javadoc, or of several, in memory. */
export class JavadocIndex {
  readonly #catalog: Catalog;
  readonly #members: MemberFinder;
  readonly #prominence: Map<string, number>;
  readonly size: { types: number; members: number };

  constructor(records: JavadocRecord[]) {
    this.#catalog = new Catalog(records);
    this.#members = new MemberFinder(this.#catalog);
    this.#prominence = prominenceIn(this.#catalog);
    this.size = this.#catalog.size;
  }

  /** The best matches first. The first reading that has an exact match decides; if none has, they all count. */
  search(query: Query): Match[] {
    const guesses: Match[][] = [];
    for (const reading of query) {
      const matches = reading.isAnnotation ? annotationsFirst(this.#read(reading)) : this.#read(reading);
      if (reading.isSubstitute) guesses.push(dearer(matches.filter(isExact), NEAR + 2.5));
      else if (matches.some(isExact)) return this.#ranked(matches);
      else guesses.push(matches);
    }
    return this.#ranked(guesses.flat());
  }

  /** Each match once. Of equally close ones, the one whose type the index refers to more comes first. */
  #ranked<Found extends Match>(matches: Found[]): Found[] {
    const prominence = ({ record, inheritedBy }: Match): number =>
      this.#prominence.get(inheritedBy ?? (isMember(record) ? record.owner : record.id)) ?? 0;
    const best = new Map<string, Found>();
    for (const match of matches.sort((a, b) => a.cost - b.cost || prominence(b) - prominence(a))) {
      const key = `${match.record.id} ${match.inheritedBy}`;
      if (!best.has(key)) best.set(key, match);
    }
    return [...best.values()];
  }

  #read({ path, wanted }: Reading): Match[] {
    const last = path[path.length - 1];
    const owner = path.slice(0, -1);
    const members = (): Match[] =>
      this.#membersOf(owner, last).filter(({ record }) => wanted !== 'field' || isField(record));
    if (wanted === 'field' || last.name === CONSTRUCTOR || owner.some(({ isCall }) => isCall)) return members();
    if (last.name === '') {
      const types = typesOfPackage(this.#catalog, dotted(owner));
      if (wanted) return members();
      return types.length > 0 ? types : this.#orNearPackage(members(), dotted(owner));
    }
    const name = dotted(path);
    const types = exactTypes(this.#catalog, name);
    const isAsSpelled = types.some(({ cost }) => cost === 0);
    if (wanted) return owner.length > 0 && !last.isCall ? [...members(), ...this.#nested(types)] : members();
    if (last.isCall) {
      const constructors = this.#members.in(types, { ...last, name: CONSTRUCTOR });
      // `format("")` is a method before it is a `Format`.
      return constructors.length > 0 && isAsSpelled ? constructors : [...constructors, ...members()];
    }
    if (types.length > 0) {
      // `Map.entry` is a method before it is `Map.Entry`, and `format` is one after it is `Format`.
      const exact = isAsSpelled ? [] : members().filter(isExact);
      return [...similarTypes(this.#catalog, name), ...(owner.length > 0 ? exact : dearer(exact, 2 * OTHER_CASE))];
    }
    // `String.replace` and `parseInt` name members, though nothing says so.
    const found = [...members(), ...dearer(typesOfPackage(this.#catalog, name), NEAR / 2)];
    if (owner.length > 0) {
      return found.some(isExact) ? found : this.#orNearPackage([...similarTypes(this.#catalog, name), ...found], name);
    }
    const near = found.filter((match) => !isExact(match));
    return [...similarTypes(this.#catalog, name), ...found.filter(isExact), ...dearer(near, NEAR)];
  }

  /** A name in lower case that gave nothing exact may be a misspelt package. */
  #orNearPackage(found: Match[], name: string): Match[] {
    if (found.some(isExact) || name !== name.toLowerCase()) return found;
    return [...typesOfNearPackage(this.#catalog, name), ...dearer(found, OTHER_CASE)];
  }

  /** `Map#Entry` is no member, but it can mean nothing else. */
  #nested(types: Match<TypeRecord>[]): Match[] {
    return types.filter(({ record, cost }) => cost === 0 && record.name.includes('.'));
  }

  /** `receiver` is a type, and then any fields and calls that lead from it to another. */
  #membersOf(receiver: Step[], step: Step): Match<MemberRecord>[] {
    if (receiver.length === 0) return this.#members.anywhere(step, false);
    const owners = this.#members.typesOf(receiver);
    const own = this.#members.in(owners, step);
    if (own.some(isExact)) return own;
    const isName = !receiver.some(({ isCall }) => isCall);
    const others = isName ? similarTypes(this.#catalog, dotted(receiver)).filter((it) => !isExact(it)) : [];
    const found = [...own, ...this.#inSimilar(this.#ranked(others), step, owners.length === 0)];
    if (step.name === '' || step.name === CONSTRUCTOR) return found;
    return [...found, ...this.#elsewhere(receiver, owners, step)];
  }

  /** `Collection.sort` is in `Collections`. Only where no type has the typed name may the member's be amiss too. */
  #inSimilar(similar: Match<TypeRecord>[], step: Step, isTypeUnknown: boolean): Match<MemberRecord>[] {
    const name = step.name.toLowerCase();
    const declarers = new Set(this.#catalog.membersByName.get(name)?.map(({ owner }) => owner));
    const nearest = similar.slice(0, MOST_NEAR_OWNERS);
    const declaring = similar.filter(({ record }) => declarers.has(record.id)).slice(0, MOST_NEAR_OWNERS);
    const found = this.#members.in([...new Set([...nearest, ...declaring])], step);
    return isTypeUnknown ? found : found.filter(({ record }) => record.name.toLowerCase() === name);
  }

  /** Members with that very name in the `owners`' subtypes and helpers, or in any type if the receiver is a variable. */
  #elsewhere(receiver: Step[], owners: Match<TypeRecord>[], step: Step): Match<MemberRecord>[] {
    const { name, isCall } = receiver[receiver.length - 1];
    const isValue = isCall || (/^\p{Ll}/u.test(name) && !owners.some(({ cost }) => cost === 0));
    return this.#members.anywhere(step, true).flatMap((match) => {
      const { record } = match;
      const type = this.#catalog.type(record.owner) as TypeRecord;
      const subject = record.modifiers.includes('static') ? typesInId(record)[0] : undefined;
      const isRelated = owners.some(({ record: { id } }) => id === subject || this.#catalog.isA(type, id));
      if (isRelated) return dearer([match], NEAR + 3);
      if (!isValue || (isCall && owners.length > 0)) return [];
      return dearer([match], NEAR + hintCost(name, type));
    });
  }
}
