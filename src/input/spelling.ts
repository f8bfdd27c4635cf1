import editDistance from 'damerau-levenshtein';
import { listed, quoted } from './words.js';

/** The known word that `word` is most likely a slip for, if any is near enough. */
export function likelyMeant(word: string, known: readonly string[]): string | undefined {
  let best: string | undefined;
  let fewestEdits = Infinity;
  for (const candidate of known) {
    const allowed = Math.max(1, Math.floor(candidate.length / 3));
    if (Math.abs(word.length - candidate.length) > allowed) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase()).steps;
    if (edits <= allowed && edits < fewestEdits) [best, fewestEdits] = [candidate, edits];
  }
  return best;
}

/** Names the word meant if there is a likely one, and otherwise all that are known. */
export function suggestion(word: string, known: readonly string[], spell = quoted): string {
  const meant = likelyMeant(word, known);
  if (known.length === 0) return 'there are none';
  return meant ? `did you mean ${quoted(meant)}?` : `use ${listed(known.map(spell), 'or')}`;
}
