import { distance } from 'fastest-levenshtein';

/** The choice for which `word` is most likely a typo, if any is near. */
export function closest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const inGroup = choices.find((choice) => choice.toLowerCase().startsWith(`${typed}.`));
  if (inGroup) return inGroup;
  const [best] = choices
    .map((choice) => ({ choice, edits: distance(typed, choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (best && best.edits <= Math.max(2, Math.min(4, word.length / 3))) return best.choice;
  const extensions = choices.filter((choice) => typed.length > 3 && choice.toLowerCase().includes(typed));
  return extensions.length === 1 ? extensions[0] : undefined;
}

/** A sentence that names the likely choice, or else all of them. */
export function suggest(word: string, choices: readonly string[]): string {
  const likely = closest(word, choices);
  if (likely !== undefined) return `Did you mean ${likely}?`;
  return choices.length === 0 ? 'There is none.' : `There are: ${choices.join(', ')}.`;
}
