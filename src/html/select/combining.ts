import type { Element } from 'domhandler';
import type { Evaluator, Root } from './Evaluator.js';

class And implements Evaluator {
  constructor(private readonly parts: Evaluator[]) {}

  matches(root: Root, element: Element): boolean {
    for (const part of this.parts) if (!part.matches(root, element)) return false;
    return true;
  }
}

class Or implements Evaluator {
  constructor(private readonly choices: Evaluator[]) {}

  matches(root: Root, element: Element): boolean {
    for (const choice of this.choices) if (choice.matches(root, element)) return true;
    return false;
  }
}

/** The parts are asked in order, so the cheap ones go first. With none, every element matches. */
export function and(parts: Evaluator[]): Evaluator {
  return parts.length === 1 ? parts[0] : new And(parts);
}

export function or(choices: Evaluator[]): Evaluator {
  return choices.length === 1 ? choices[0] : new Or(choices);
}
