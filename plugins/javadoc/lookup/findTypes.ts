import type { TypeRecord } from '../records.js';
import { type Catalog, lastWord } from './Catalog.js';
import { closeness, closenessTo, NEAR, NO_MATCH, OTHER_CASE } from './closeness.js';
import { dearer, isExact, type Match } from './Match.js';

/** What it costs that `type` has, or has not, the qualifier that was typed before its own name. */
function qualifierCost(type: TypeRecord, qualifier: string): number {
  const own = type.id.slice(0, Math.max(0, type.id.lastIndexOf('.'))).toLowerCase();
  if (qualifier === '' || `.${own}`.endsWith(`.${qualifier}`)) return 0;
  return NEAR + Math.min(closeness(qualifier, own), closeness(qualifier, lastWord(own)));
}

function matchesOf(types: TypeRecord[], typed: string, nameCost: number): Match<TypeRecord>[] {
  const qualifier = typed.slice(0, Math.max(0, typed.lastIndexOf('.'))).toLowerCase();
  // Under a qualifier that is all wrong, only the very name still counts.
  const mostQualifierCost = nameCost === 0 ? 3 * NEAR : NO_MATCH;
  return types
    .map((record) => {
      const caseCost = `.${record.id}`.endsWith(`.${typed}`) ? 0 : OTHER_CASE;
      const wrongness = Math.min(qualifierCost(record, qualifier), mostQualifierCost);
      // A type's very name under a wrong package is the nearest of near matches.
      if (wrongness > 0 && lastWord(record.id) === lastWord(typed)) return { record, cost: NEAR + wrongness / 1000 };
      return { record, cost: nameCost + caseCost + wrongness };
    })
    .filter(({ cost }) => cost < NO_MATCH);
}

/** The types with that name and qualifier, in any case. */
export function exactTypes(catalog: Catalog, typed: string): Match<TypeRecord>[] {
  return matchesOf(catalog.typesByName.get(lastWord(typed).toLowerCase()) ?? [], typed, 0).filter(isExact);
}

/** Those, and the near ones. */
export function similarTypes(catalog: Catalog, typed: string): Match<TypeRecord>[] {
  const measure = closenessTo(lastWord(typed));
  const matches: Match<TypeRecord>[] = [];
  for (const [name, types] of catalog.typesByName) {
    const cost = measure(name, lastWord(types[0].name));
    if (cost < NO_MATCH) for (const match of matchesOf(types, typed, cost)) matches.push(match);
  }
  return matches;
}

/** The types of the package that `name` misspells. */
export function typesOfNearPackage(catalog: Catalog, name: string): Match<TypeRecord>[] {
  const words = name.toLowerCase().split('.');
  let nearest = { name: '', cost: NO_MATCH };
  for (const other of words.length > 1 ? catalog.typesByPackage.keys() : []) {
    const others = other.split('.');
    const costs =
      others.length === words.length
        ? words.map((word, at) => Math.min(closeness(word, others[at]), closeness(others[at], word)))
        : [NO_MATCH];
    const cost = costs.reduce((sum, one) => sum + one);
    if (cost < nearest.cost) nearest = { name: other, cost };
  }
  return nearest.cost < 3 * NEAR ? dearer(typesOfPackage(catalog, nearest.name), NEAR) : [];
}

export function typesOfPackage(catalog: Catalog, name: string): Match<TypeRecord>[] {
  return (catalog.typesByPackage.get(name.toLowerCase()) ?? []).map((record) => ({ record, cost: 0 }));
}
