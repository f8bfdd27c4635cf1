// The built-in players, as an experiment names them.
import { InputError } from '../../../input/input-error.js';
import { LIMITS } from '../../../input/limits.js';
import { likelyMeant } from '../../../input/spelling.js';
import { grouped, quoted } from '../../../input/words.js';
import { BUILT_IN, type Description } from '../../game.js';

export const RANDOM = 'random';
export const GREEDY = 'greedy';

/** A built-in player's name in its one clean form. Throws `InputError` if it is none, or cannot play the game. */
export function readPlayerName(text: string, { title, canBeWon, hasScore }: Description): string {
  const name = text
    .toLowerCase()
    .replace(/\s*:\s*/, ':')
    .trim();
  if (name === RANDOM || name === BUILT_IN) return RANDOM;
  const clean = name === GREEDY ? GREEDY : mctsName(readPlayouts(name, text));
  if (canBeWon || hasScore) return clean;
  throw new InputError(`${clean} has nothing to play for, since ${title} has no winner and no score`, {
    hint: 'Give the game a `winner`, or a `score` that says how good a position is.',
  });
}

export function mctsName(playouts: number): string {
  return `mcts:${playouts}`;
}

/** For each choice. Undefined unless it is the clean name of a tree search. */
export function playoutsOf(name: string | undefined): number | undefined {
  return name?.startsWith('mcts:') ? Number(name.slice('mcts:'.length)) : undefined;
}

function readPlayouts(name: string, text: string): number {
  const [, word, digits] = /^([a-z-]*)[:=\s]*(.*)$/s.exec(name) ?? [];
  if (word !== 'mcts') {
    const meant = likelyMeant(word, [RANDOM, GREEDY, 'mcts'])?.replace('mcts', `mcts:${digits || 100}`);
    throw new InputError(
      `${quoted(text)} is not a player${meant ? `; did you mean ${quoted(meant)}?` : ''}`,
      {
        hint: 'Use random, greedy, mcts:N with N playouts for each choice, or the path of a module such as ./bot.ts.',
      },
    );
  }
  const playouts = /^\d[\d_]*$|^\de\d$/.test(digits) ? Number(digits.replaceAll('_', '')) : 0;
  if (playouts >= 1 && playouts <= LIMITS.playouts) return playouts;
  throw new InputError(
    `${quoted(text)} needs a number of playouts from 1 to the limit of ${grouped(LIMITS.playouts)}, as in mcts:100`,
  );
}
