import { Compile, parse } from 'velocityjs';
import type { Templates } from './templates.js';

type Nodes = ReturnType<typeof parse>;

/** The methods of Java's strings that templates commonly call. */
const JAVA_METHODS = new Map<string, (self: unknown, other: unknown) => unknown>([
  ['equals', (self, other) => self === other],
  ['equalsIgnoreCase', (self, other) => String(self).toLowerCase() === String(other).toLowerCase()],
  ['contains', (self, other) => (self as unknown[]).includes(other)],
  ['length', (self) => (self as string).length],
  ['isEmpty', (self) => (self as string).length === 0],
]);

/** The property behind a Java method such as `getURL()`, `isBaseSite()` or `mustHandle()`. */
function propertyBehind(owner: unknown, method: string): [name: string, value: unknown] | undefined {
  if (typeof owner !== 'object' || owner === null || Array.isArray(owner)) return undefined;
  const wanted = method.replace(/^(?:get|is)(?=[A-Z])/, '').toLowerCase();
  return Object.entries(owner).find(([name, value]) => name.toLowerCase() === wanted && typeof value !== 'function');
}

const OPTIONS: ConstructorParameters<typeof Compile>[1] = {
  customMethodHandlers: [
    {
      uid: 'java',
      match: ({ property }) => JAVA_METHODS.has(property),
      resolve: ({ property, context, params }) => JAVA_METHODS.get(property)?.(context, params[0]),
    },
    {
      uid: 'getter',
      match: ({ property, context, params }) => params.length === 0 && propertyBehind(context, property) !== undefined,
      resolve: ({ property, context }) => propertyBehind(context, property)?.[1],
    },
  ],
};

/** Hands on each piece of output as it is made. velocityjs would build one string, which a large dump outgrows. */
class StreamingCompile extends Compile {
  /** Above zero while output becomes a value, as in `#set($a = "$b")`. */
  #capturing = 0;

  constructor(
    nodes: Nodes,
    private readonly write: (text: string) => void,
  ) {
    super(nodes, OPTIONS);
  }

  override renderAstList(nodes: Nodes = this.asts, contextId?: string): string {
    if (this.#capturing > 0 || nodes.length === 0) return super.renderAstList(nodes, contextId);
    for (const node of nodes) this.write(super.renderAstList([node], contextId));
    return '';
  }

  override getLiteral(...args: Parameters<Compile['getLiteral']>): ReturnType<Compile['getLiteral']> {
    this.#capturing++;
    const value = super.getLiteral(...args);
    this.#capturing--;
    return value;
  }

  override getBlock(...args: Parameters<Compile['getBlock']>): string {
    const holdsBody = Number((args[0][0] as { type?: string }).type === 'macro_body');
    this.#capturing += holdsBody;
    const text = super.getBlock(...args);
    this.#capturing -= holdsBody;
    return text;
  }
}

export class Renderer {
  readonly #parsed = new Map<string, Nodes>();

  constructor(private readonly templates: Templates) {}

  render(name: string, model: object, write: (text: string) => void): void {
    const compile = new StreamingCompile(this.#nodesOf(name), write);
    // velocityjs leaves these two directives to its caller.
    const macros = {
      parse: (other: string): string => compile.renderAstList(this.#nodesOf(other)),
      include: (other: string): string => this.#textOf(other),
    };
    try {
      compile.render(model, macros);
    } catch (error) {
      throw new Error(`${name}: ${(error as Error).message}`);
    }
  }

  #textOf(name: string): string {
    const text = this.templates.get(name);
    if (text === undefined) throw new Error(`there is no template ${name}`);
    return text;
  }

  #nodesOf(name: string): Nodes {
    const nodes = this.#parsed.get(name) ?? parse(this.#textOf(name));
    this.#parsed.set(name, nodes);
    return nodes;
  }
}
