import seedrandom from 'seedrandom';
import { creatureAt } from '../../src/games/board.js';
import { bundleModule } from '../../src/games/code/bundle.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { describeGame } from '../../src/games/own/describe.js';
import { ownGame } from '../../src/games/own/index.js';
import { Recording } from '../../src/games/recording.js';
import { scratch } from './files.js';

export async function gameAt(path, file = 'game.ts') {
  const { code } = await bundleModule(path, file);
  return ownGame({ code, description: describeGame(code, new ModuleSupervisor()) });
}

/** A game of cats and mice, from the text of the rest of its definition, which starts on line 2. */
export function gameOf(definition, before = '') {
  const text = `import { defineGame } from 'formicary'; ${before}; export default defineGame({ species: ['mice', 'cats'], playTurn() {},\n${definition} });`;
  return gameAt(scratch({ 'game.ts': text })('game.ts'));
}

export function boardOf(game, picture) {
  const file = { name: 'board.txt', text: picture.replaceAll('/', '\n') };
  return game.readBoards(file, { species: game.builtInSpecies })[0];
}

/** Deals so many of each species, on distinct squares. */
export function scattered(rows, columns, population) {
  return (random) => {
    const free = Array.from({ length: rows * columns }, (_, square) => square);
    const creatures = population.flatMap((count, species) =>
      Array.from({ length: count }, () =>
        creatureAt(free.splice(Math.floor(random() * free.length), 1)[0], species),
      ),
    );
    return { rows, columns, creatures: Int32Array.from(creatures) };
  };
}

/** `board` is a picture with slashes between its rows, or deals a board. */
export function jobOf(
  game,
  { board = 'c../.../..m', runs = 1, first = 0, turns = 3, until = 'last_turn', ...setup } = {},
) {
  const deal = (slot) => {
    const random = seedrandom.tychei(`1:${first + slot}`);
    return {
      board: typeof board === 'string' ? boardOf(game, board) : board(random),
      coinSeed: 0,
      random,
      streamOf: (side) => seedrandom.tychei(`1:${first + slot}:${side}`),
    };
  };
  return {
    setup: {
      species: game.builtInSpecies,
      supervisor: new ModuleSupervisor(),
      ...setup,
      rules: { ...game.defaultRules, ...setup.rules },
    },
    size: deal(0).board,
    creatures: deal(0).board.creatures.length,
    slots: Array.from({ length: runs }, (_, slot) => slot),
    turns,
    until,
    deal,
  };
}

export function play(game, options) {
  const job = jobOf(game, options);
  const recording = new Recording(job.slots.length, job.setup.species.length, { history: true });
  game.engines.at(-1).play(job, recording);
  return {
    ...recording.outcomes,
    kinds: recording.kinds,
    curves: recording.curves.finish(recording.outcomes, 1),
  };
}
