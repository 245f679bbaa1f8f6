import { seeded } from '../../support/random.js';

/** In a shape, it stands for the number of the repeat, so that names differ. */
export const COUNT = '§';

/** A shape is a list of texts, of which the second, the fourth and so on are repeated until it has the size. */
export function pumped(shape, size) {
  const run = shape.filter((_, place) => place % 2 === 1).join('');
  const length = Math.ceil(size / run.replaceAll(COUNT, '00000').length);
  const repeated = (part) =>
    part.includes(COUNT)
      ? Array.from({ length }, (_, count) => part.replaceAll(COUNT, 10_000 + count)).join('')
      : part.repeat(length);
  return shape.map((part, place) => (place % 2 === 1 ? repeated(part) : part.replaceAll(COUNT, '1'))).join('');
}

/** The inputs of one round, which depend on nothing but the seed, the round and the language. */
export function inputsOf({ samples, pieces }, seed, round) {
  const { below, pick } = seeded(Math.imul(seed, 0x9e3779b1) ^ Math.imul(round + 1, 0x85ebca6b));
  const piece = () => (below(30) ? pick(pieces) : String.fromCharCode(below(below(2) ? 0x100 : 0x10000)));
  const some = (most) => Array.from({ length: below(most + 1) }, piece).join('');
  const mutated = (text) => {
    const [at, from] = [below(text.length + 1), below(text.length + 1)];
    const added = below(3) ? some(3) : text.slice(from, from + below(40));
    return text.slice(0, at) + added + (below(12) ? text.slice(at + below(2) * below(12)) : '');
  };
  const text = () => (below(3) ? Array.from({ length: 1 + below(8) }).reduce(mutated, pick(samples)) : some(40));
  const shape = () => {
    const sample = pick(samples);
    const at = below(sample.length + 1);
    const cut = below(2) ? at : sample.slice(0, at).search(/[^>\n]{0,80}$/);
    const run = below(5) ? piece() + some(pick([0, 0, 1, 3])) : sample.slice(cut, cut + 1 + below(40)) || piece();
    const second = below(3) ? [] : [some(1), piece() + some(1)];
    return [sample.slice(0, cut) + some(1), run, ...second, some(1) + (below(4) ? sample.slice(cut) : '')];
  };
  return { texts: Array.from({ length: 10 }, text), shape: shape() };
}
