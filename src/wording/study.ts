import { counted, listed } from '../input/words.js';

const MOST_SENTENCES = 3;
const MOST_NAMED = 5;

/** What a study says of its answer, alike in the terminal, in JSON and on the page. */
export interface Wording {
  /** What happens, what to do, and the caveat that could change a decision. They come first. */
  readonly sentences: readonly string[];
  /** The rest, which go beside the table or the chart. */
  readonly notes: readonly string[];
}

/** False or undefined where there is nothing to say. */
export type Sentence = string | false | undefined;

/** `telling` has the most telling first. Those for which the answer has no room become notes. */
export function wording(telling: readonly Sentence[], notes: readonly Sentence[] = []): Wording {
  const [first, rest] = [telling, notes].map((all) => all.filter((each) => typeof each === 'string'));
  return { sentences: first.slice(0, MOST_SENTENCES), notes: [...first.slice(MOST_SENTENCES), ...rest] };
}

/** Such as "ann, bob, cy and 397 others". */
export function someOf(names: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (names.length <= MOST_NAMED) return listed(names, conjunction);
  const named = names.slice(0, MOST_NAMED - 2);
  return listed([...named, counted(names.length - named.length, 'other')], conjunction);
}
