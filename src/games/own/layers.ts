import type { Board } from '../board.js';
import type { Terrain } from '../game.js';
import { fixedRecords, shown, strictPrototype } from '../misuse.js';
import { notASquare } from './grid.js';

export type Layers = Readonly<Record<string, number[]>>;

export const fixedLayers = fixedRecords('a layer');

/** A typed array would give `undefined` for a square off the board, and drop what is written there. */
const LAYER = strictPrototype((key, layer) => notASquare(key, (layer as number[]).length), Array.prototype);

/** The layers at the start of a run: the game's own, and one for each terrain. */
export function startLayers(
  starts: Readonly<Record<string, number>>,
  terrain: readonly Terrain[],
  board: Board,
): Layers {
  const layer = (value: number): number[] => new Array(board.rows * board.columns).fill(value);
  const grounds = terrain.map(() => layer(0));
  board.terrain?.forEach((ground, square) => {
    if (ground > 0) grounds[ground - 1][square] = 1;
  });
  const layers = Object.fromEntries([
    ...Object.entries(starts).map(([name, value]) => [name, layer(value)]),
    ...terrain.map(({ name }, index) => [name, grounds[index]]),
  ]);
  for (const values of Object.values(layers)) Object.setPrototypeOf(values, LAYER);
  return fixedLayers(layers);
}

/** Throws unless each layer still holds a number for each square. */
export function checkLayers(layers: Layers, squares: number): void {
  for (const [name, values] of Object.entries(layers)) {
    if (values.length !== squares) throw new Error(`the layer ${name} has been cut short`);
    for (let square = 0; square < squares; square++) {
      const value = values[square];
      if (typeof value === 'number' && !Number.isNaN(value)) continue;
      throw new Error(`layers.${name}[${square}] has become ${shown(value)}; a layer must hold numbers`);
    }
  }
}

/** The terrain as it is now, since a game may build or clear it. */
export function terrainOf(layers: Layers, terrain: readonly Terrain[], squares: number): Uint8Array {
  return new Uint8Array(squares).map(
    (_, square) => 1 + terrain.findIndex(({ name }) => layers[name][square] !== 0),
  );
}
