import { partsOf } from '../java/types.js';
import { type Argument, CONSTRUCTOR, dotted, type Step } from '../query/Reading.js';
import type { MemberRecord, TypeRecord } from '../records.js';
import { addTo, type Catalog } from './Catalog.js';
import { closenessTo, NEAR, NO_MATCH, OTHER_CASE } from './closeness.js';
import { exactTypes } from './findTypes.js';
import { asDeclared, Inheritance, isField, type Possession } from './Inheritance.js';
import { isExact, type Match } from './Match.js';
import { overloadCosts } from './overloads.js';

type Owner = Match<TypeRecord>;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()];
}

function nameCost(typed: string): (member: MemberRecord) => number {
  if (typed === CONSTRUCTOR) return ({ kind }) => (kind === 'constructor' ? 0 : NO_MATCH);
  const measure = closenessTo(typed);
  return ({ name }) => (typed === '' ? 0 : measure(name.toLowerCase(), name));
}

/** Finds the members that one step of a query names. */
export class MemberFinder {
  readonly #inheritance: Inheritance;
  readonly #values = new WeakMap<Argument[], Argument[]>();

  constructor(private readonly catalog: Catalog) {
    this.#inheritance = new Inheritance(catalog);
  }

  /** Searches the members that the `owners` declare or inherit. */
  in(owners: Owner[], step: Step): Match<MemberRecord>[] {
    const costOf = nameCost(step.name);
    return owners.flatMap(({ record: owner, cost }) => {
      const named = this.#inheritance.of(owner).filter(({ member }) => costOf(member) < NO_MATCH);
      // A list of all members keeps the page's order.
      const groups = step.arguments ? groupBy(named, ({ member }) => member.name) : named.map((it) => [it]);
      return groups.flatMap((overloads) => this.#matches(overloads, owner, step, cost + costOf(overloads[0].member)));
    });
  }

  /** Searches the declarations of all types. */
  anywhere(step: Step, onlyExactName: boolean): Match<MemberRecord>[] {
    const measure = closenessTo(step.name);
    const { membersByName } = this.catalog;
    return [...(onlyExactName ? [step.name.toLowerCase()] : membersByName.keys())].flatMap((name) => {
      const members = membersByName.get(name);
      const cost = members ? measure(name, members[0].name) : NO_MATCH;
      if (!members || cost === NO_MATCH) return [];
      // Many members may match, and their parameters count only where some were typed.
      const possess = (member: MemberRecord): Possession =>
        step.arguments ? asDeclared(member) : { member, parameterTypes: [] };
      return groupBy(members, ({ owner }) => owner).flatMap((overloads) =>
        this.#matches(overloads.map(possess), this.catalog.type(overloads[0].owner) as TypeRecord, step, cost),
      );
    });
  }

  /** The types that `receiver` stands for. The longest name of a type that it begins with counts. */
  typesOf(receiver: Step[]): Owner[] {
    const firstCall = receiver.findIndex(({ isCall }) => isCall);
    for (let length = firstCall < 0 ? receiver.length : firstCall; length > 0; length--) {
      let types = exactTypes(this.catalog, dotted(receiver.slice(0, length)));
      for (const step of receiver.slice(length)) types = this.#follow(types, step);
      if (types.length > 0) return types;
    }
    return [];
  }

  /** The types of what `step` gives, as far as the pages tell: `out` of `System` is a `PrintStream`. */
  #follow(owners: Owner[], step: Step): Owner[] {
    if (step.name === CONSTRUCTOR) return owners;
    const costs = new Map<TypeRecord, number>();
    const named = this.in(owners, step);
    const fitting = named.filter(isExact);
    const found = fitting.length > 0 ? fitting : this.in(owners, { name: step.name }).filter(isExact);
    for (const { record, cost } of found) {
      const owner = this.catalog.type(record.owner) as TypeRecord;
      const [name, typeArguments] = (record.type ?? owner.id).replace(/@\S+ /g, '').split('<', 2);
      const type = this.catalog.resolve(name, owner, typeArguments !== undefined);
      // The differences of a long chain must not add up to a near match.
      if (type) costs.set(type, Math.min(cost, 2 * OTHER_CASE, costs.get(type) ?? NO_MATCH));
    }
    return Array.from(costs, ([record, cost]) => ({ record, cost }));
  }

  /** The arguments, with the type of each that the pages tell, as for `System.in` and `Path.of(name)`. */
  #valuesOf(given: Argument[]): Argument[] {
    const values = this.#values.get(given) ?? given.map((argument) => this.#valueAt(argument.path ?? []) ?? argument);
    this.#values.set(given, values);
    return values;
  }

  /** Undefined unless all members that the path may mean give one type. */
  #valueAt(path: Step[]): Argument | undefined {
    const last = path.at(-1);
    if (!last?.name) return undefined;
    const owners = this.typesOf(path.slice(0, -1)).filter(({ cost }) => cost < OTHER_CASE);
    const members = this.in(owners, last).filter(
      (match) => isExact(match) && (last.isCall || (isField(match.record) && match.record.name === last.name)),
    );
    const [value, ...others] = new Set(members.map(({ record }) => this.#typeGivenBy(record)));
    return value === undefined || others.length > 0 ? undefined : { value };
  }

  /** Undefined for a type variable. */
  #typeGivenBy(member: MemberRecord): string | undefined {
    const owner = this.catalog.type(member.owner) as TypeRecord;
    const { name, dimensions } = partsOf(member.type ?? member.owner);
    const variables = [...member.typeParameters, ...owner.typeParameters].map((one) => one.split(' ', 1)[0]);
    if (variables.includes(name)) return undefined;
    return (this.catalog.resolve(name, owner, member.type?.includes('<') === true)?.id ?? name) + dimensions;
  }

  #matches(overloads: Possession[], owner: TypeRecord, step: Step, cost: number): Match<MemberRecord>[] {
    const fits = step.arguments && overloadCosts(this.#valuesOf(step.arguments), overloads, owner, this.catalog);
    return overloads.map(({ member }, at) => ({
      record: member,
      cost:
        cost +
        (member.name === step.name ? 0 : OTHER_CASE) +
        (fits?.[at] ?? (step.isCall && isField(member) ? NEAR : 0)),
      inheritedBy: member.owner === owner.id ? undefined : owner.id,
    }));
  }
}
