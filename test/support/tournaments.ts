import { tournament } from '../../src/index.js';
import { scratch } from './files.js';

/** Each side adds 1, 2 or 3 creatures a turn, and one more by luck. After three turns, a lead of two wins. */
export const RACE = `import { defineGame } from 'formicary';
export default defineGame({
  species: ['east', 'west'],
  rules: { luck: 0.5 },
  defaults: { rows: 3, columns: 3, turns: 3 },
  playTurn(world) {
    for (const side of ['east', 'west']) {
      const count = world.choose(side, [1, 2, 3], 'recruits') + Number(world.chance(world.rules.luck));
      for (let left = count; left > 0; left--) world.add(side, 4);
    }
  },
  score: (world, side) => world.count(side),
  winner(world) {
    const lead = world.count('east') - world.count('west');
    return world.turn < 3 || Math.abs(lead) < 2 ? undefined : lead > 0 ? 'east' : 'west';
  },
});`;

/** A player whose `choose` is on line 2. */
export function bot(choose, top = '') {
  return `${top}; export default class { choose({ world, side, options, after }) {\n${choose} } }`;
}

/** A folder with that game, and `play(players, options)`, whose files and folders are named from it. */
export function league(files = {}, settings = {}) {
  const experiment = JSON.stringify({ game: 'game.ts', runs: 10, ...settings });
  const path = scratch({ 'game.ts': RACE, 'e.yaml': experiment, ...files });
  const warnings = [];
  const play = (players, { out = 'out', reuse, ...options } = {}) =>
    tournament(
      players.map((word) => (/^(random|greedy|mcts)/i.test(word) ? word : path(word))),
      {
        game: path('e.yaml'),
        out: path(out),
        reuse: reuse && path(reuse),
        workers: 1,
        onWarning: (message) => warnings.push(message),
        ...options,
      },
    );
  return { path, play, warnings };
}
