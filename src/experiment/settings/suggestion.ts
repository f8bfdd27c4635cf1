import { likelyMeant } from '../../input/spelling.js';
import { listed, quoted } from '../../input/words.js';

/** Names the word meant if there is a likely one, and otherwise all that are known. */
export function suggestion(word: string, known: readonly string[]): string {
  const meant = likelyMeant(word, known);
  return meant ? `did you mean ${quoted(meant)}?` : `use ${listed(known.map(quoted), 'or')}`;
}
