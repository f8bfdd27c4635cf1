import { expect, test } from 'vitest';
import { playersOf } from '../../src/studies/players.js';
import { roundChange } from '../../src/wording/numbers.js';
import { playersSentence } from '../../src/wording/players.js';
import { someOf, wording } from '../../src/wording/study.js';

test('an answer has three sentences at most, and the rest become notes', () => {
  expect(wording(['a', false, 'b', 'c', 'd'], [undefined, 'e'])).toEqual({
    sentences: ['a', 'b', 'c'],
    notes: ['d', 'e'],
  });
  expect(someOf([...'abcde'], 'or')).toBe('a, b, c, d or e');
  expect(someOf([...'abcdef'])).toBe('a, b, c and 3 others');
});

test.each([
  [0.24, 0.459, 0.009, ['24%', '46%', '22 points (21–23)']],
  [0.459, 0.24, 0.009, ['46%', '24%', '22 points (21–23)']],
  [0.24, 0.245, 0.002, ['24.0%', '24.5%', '0.5 points (0.3–0.7)']],
  [0.547, 0.564, 0.013, ['54.7%', '56.4%', '1.7 points (0.4 to 3.0)']],
  [0.6, 0.61, 0.03, ['60%', '61%', '1 point (-2 to 4)']],
  [0.002, 0.997, 0.01, ['0.2%', '99.7%', expect.any(String)]],
  [0, 1, 0, ['0%', '100%', '100 points']],
])('a change from %d to %d, give or take %d, is rounded but never to none', (a, b, margin, texts) => {
  const difference = { value: b - a, low: b - a - margin, high: b - a + margin };
  expect(Object.values(roundChange({ kind: 'rate', a, b, difference }, 'point'))).toEqual(texts);
});

const BOT = { code: { file: 'bot.ts' } };
const ENTRIES = { random: {}, 'bot.ts': BOT };

/** Each lineup is one scenario's players, of ants and then of red. `runsAsked` is by side. */
function saidOfPlayers(lineups, { runsAsked, ...game } = {}) {
  const players = lineups.flatMap((lineup) => {
    const species = ['ants', 'red'].map((name, side) => ({
      name,
      ...(ENTRIES[lineup[side] ?? 'random'] ?? { player: lineup[side] }),
    }));
    return playersOf(
      { game: { mayChoose: true, ...game }, species },
      runsAsked && { choices: { runsAsked } },
    );
  });
  return playersSentence(players);
}

test.each([
  [[['mcts:50']], { runsAsked: [9, 0] }, /^Ants were played by mcts:50, which saw the whole position\.$/],
  [[['mcts:50']], { runsAsked: [9, 0], hasGuess: true }, /by mcts:50\.$/],
  [[['bot.ts', 'greedy']], { hasGuess: true }, /red by greedy; bot.ts saw the whole/],
  [[['greedy', 'random']], { runsAsked: [0, 9] }, /^Red was played by random\.$/],
  [[['greedy', 'greedy']], {}, /^Ants and red were played by greedy, which/],
  [[['random'], ['greedy'], ['mcts:5'], ['bot.ts']], { runsAsked: [9, 0] }, /; all but random saw/],
  [[['random'], ['greedy']], {}, /by random and greedy; greedy saw.*other side chose at random/],
  [[['random']], {}, /^All choices .* random/],
])('the players %j of %j are named, with what they saw', (lineups, game, sentence) => {
  expect(saidOfPlayers(lineups, game)).toMatch(sentence);
});

test('nobody is named where nobody chose', () => {
  expect(saidOfPlayers([['bot.ts']], { mayChoose: false })).toBe(false);
  expect(saidOfPlayers([['greedy']], { runsAsked: [0, 0] })).toBe(false);
});
