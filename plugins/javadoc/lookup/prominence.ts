import type { TypeRecord } from '../records.js';
import type { Catalog } from './Catalog.js';

const TYPE_NAME = /[^\s<>,.?&@[\]]+(?:\.[^\s<>,.?&@[\]]+)*<?/g;

// A plain count would favour a type that only its own large and obscure package or module uses.
const WITHIN_PACKAGE = 1 / 16;
const UNUSED_MODULE = 1 / 16;
const DEPRECATED = 1 / 4;

type References = Map<TypeRecord, number>;

/** How often the declarations on the page of `type` name each other type. */
function referencesOf(type: TypeRecord, catalog: Catalog): References {
  const printed = [...type.extends, ...type.implements, ...type.allInterfaces];
  for (const { type: given, parameters, throws = [] } of catalog.membersOf(type.id)) {
    if (given) printed.push(given);
    for (const parameter of parameters) printed.push(parameter.type);
    for (const thrown of throws) printed.push(thrown.type);
  }
  const counts = new Map<string, number>();
  for (const name of printed.join(' ').match(TYPE_NAME) ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
  const references: References = new Map();
  for (const [name, count] of counts) {
    const isGeneric = name.endsWith('<');
    const target = catalog.resolve(isGeneric ? name.slice(0, -1) : name, type, isGeneric);
    if (target && target !== type) references.set(target, (references.get(target) ?? 0) + count);
  }
  return references;
}

/** Each type passes its `standing` on to the types that it names. The roots keep any one page from deciding. */
function passedOn(graph: Map<TypeRecord, References>, standing: References): References {
  const received: References = new Map();
  for (const [source, references] of graph) {
    const share = Math.sqrt((1 + (standing.get(source) ?? 0)) / references.size);
    for (const [target, count] of references) {
      const weight = Math.sqrt(count) * (target.package === source.package ? WITHIN_PACKAGE : 1);
      received.set(target, (received.get(target) ?? 0) + share * weight);
    }
  }
  return received;
}

/** How much the index refers to each type, by id. A reference counts more from a type that is much referred to itself. */
export function prominenceIn(catalog: Catalog): Map<string, number> {
  const graph = new Map(Array.from(catalog.types.values(), (type) => [type, referencesOf(type, catalog)]));
  const usedModules = new Set<string | null>();
  for (const [source, references] of graph) {
    for (const { module } of references.keys()) if (module !== source.module) usedModules.add(module);
  }
  return new Map(
    Array.from(passedOn(graph, passedOn(graph, new Map())), ([{ id, module, deprecated }, standing]) => [
      id,
      standing * (usedModules.has(module) ? 1 : UNUSED_MODULE) * (deprecated ? DEPRECATED : 1),
    ]),
  );
}
