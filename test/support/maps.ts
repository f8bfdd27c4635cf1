import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MapReader } from '../../src/experiment/boards/map-reader.js';
import { ExperimentFiles } from '../../src/experiment/context.js';
import { Source } from '../../src/experiment/settings/raw-settings.js';
import { drawOwnBoard } from '../../src/games/own/board-file.js';
import { ownGame } from '../../src/games/own/index.js';
import { INPUTS, scratch } from './files.js';

export const SOKOBAN = {
  '#': 'wall',
  '@': 'player',
  $: 'box',
  '.': 'goal',
  '*': ['box', 'goal'],
  '+': ['player', 'goal'],
  ' ': [],
};

/** Its player wanders, and wins on a goal. */
export const WANDERER = `import { defineGame } from 'formicary';
export default defineGame({
  species: ['player', 'box'],
  terrain: ['goal', 'wall'],
  rules: { pace: 1 },
  defaults: { turns: 12 },
  playTurn(world) {
    world.each('player', (player) => {
      const to = world.pick(world.beside(player.square));
      if (world.chance(world.rules.pace) && !world.layers.wall[to] && !world.at(to)) world.move(player, to);
    });
  },
  winner: (world) => (world.all('player').some(({ square }) => world.layers.goal[square]) ? 'player' : undefined),
  measures: { stored: (world) => world.all('box').filter(({ square }) => world.layers.goal[square]).length },
});`;

export const sample = (name) => readFileSync(join(INPUTS, 'maps', name));

/** A game that can read and write boards, and has no code to play them. */
export function gameWithPieces(species = ['box', 'player'], terrain = [{ name: 'wall' }, { name: 'goal' }]) {
  const builtInSpecies = species.map((name) => ({ name, letter: name[0] }));
  return ownGame({ code: { file: 'game.ts' }, description: { builtInSpecies, terrain } });
}

export async function readMaps(name, contents, legend, { game = gameWithPieces(), beside = {}, warn } = {}) {
  const source = new Source('experiment', scratch({ [name]: contents, ...beside })(), {});
  const files = new ExperimentFiles(source);
  const reader = new MapReader(
    { game, source, files, warn, settings: { board: { legend } } },
    game.builtInSpecies,
  );
  const boards = [...(await reader.read(name, files.read(name, Infinity), { rows: 10, columns: 10 }))];
  reader.checkSymbols();
  return boards;
}

/** With slashes between the rows. A creature on terrain is a capital, walls are `#` and goals `~`. */
export function pictureOf(board, { builtInSpecies: species, terrain } = gameWithPieces()) {
  const squares = [...drawOwnBoard(board, { species, terrain }).replaceAll('\n', '')];
  return squares
    .map((symbol, square) => (board.terrain?.[square] ? symbol.toUpperCase() : symbol))
    .map((symbol, square) => (square > 0 && square % board.columns === 0 ? `/${symbol}` : symbol))
    .join('');
}

export async function picturesOf(name, contents, legend, options) {
  return (await readMaps(name, contents, legend, options)).map((board) => pictureOf(board, options?.game));
}

/** All that the user is told. */
export function refusal(promise) {
  return promise.then(
    () => 'it was accepted',
    (error) => `${error.name}: ${error.message}\n${error.hint ?? ''}`,
  );
}
