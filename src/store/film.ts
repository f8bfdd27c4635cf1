// A game as stored frames, so that it can be watched where its code may not run. The report's script reads these too.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { type Board, creatureAt, type Size, speciesOf, squareOf } from '../games/board.js';

export interface Frame {
  readonly turn: number;
  readonly board: Board;
  /** In the order of the game's layers, and then by square. */
  readonly layers: readonly ArrayLike<number>[];
}

export interface Win {
  readonly species: number;
  readonly turn: number;
}

/** Plain data. */
export interface Film {
  readonly scenario: number;
  readonly run: number;
  readonly win?: Win;
  /** From `packFrames`. */
  readonly frames: string;
}

/** By square, with null where a value is as in the frame before, and text for a number that JSON lacks. */
type Changes = (number | string | null)[];

interface PackedFrame {
  readonly turn: number;
  /** By species: how many squares each creature lies past the one before. */
  readonly gaps: number[][];
  readonly terrain?: Changes;
  readonly layers: Changes[];
}

const LAYER_DIGITS = 5;

/** Deflated JSON, in base64. Not by Node's zlib, whose bytes vary with its version and the processor. */
export function packFrames(frames: readonly Frame[], species: number): string {
  const packed = frames.map(({ turn, board, layers }, index): PackedFrame => {
    const before: Frame | undefined = frames[index - 1];
    return {
      turn,
      gaps: gapsOf(board, species),
      terrain: board.terrain && changesOf(board.terrain, before?.board.terrain),
      layers: layers.map((values, layer) => changesOf(values, before?.layers[layer])),
    };
  });
  return btoa(strFromU8(deflateSync(strToU8(JSON.stringify(packed))), true));
}

export function unpackFrames(text: string, { rows, columns }: Size): Frame[] {
  const packed: PackedFrame[] = JSON.parse(strFromU8(inflateSync(strToU8(atob(text), true))));
  const frames: Frame[] = [];
  for (const { turn, gaps, terrain, layers } of packed) {
    const before = frames.at(-1);
    const board = {
      rows,
      columns,
      creatures: creaturesOf(gaps),
      terrain: terrain && Uint8Array.from(valuesOf(terrain, before?.board.terrain)),
    };
    frames.push({ turn, board, layers: layers.map((changes, at) => valuesOf(changes, before?.layers[at])) });
  }
  return frames;
}

function gapsOf({ creatures }: Board, species: number): number[][] {
  const squares = Array.from({ length: species }, (): number[] => []);
  for (const creature of creatures) squares[speciesOf(creature)].push(squareOf(creature));
  return squares.map((list) => list.map((square, index) => square - (list[index - 1] ?? 0)));
}

function creaturesOf(gaps: readonly number[][]): Int32Array {
  const creatures = gaps.flatMap((list, species) => {
    let square = 0;
    return list.map((gap) => {
      square += gap;
      return creatureAt(square, species);
    });
  });
  return Int32Array.from(creatures).sort();
}

function changesOf(values: ArrayLike<number>, before?: ArrayLike<number>): Changes {
  return Array.from(values, (value, square) => {
    if (value === before?.[square]) return null;
    if (!Number.isFinite(value)) return String(value);
    return Number.isInteger(value) ? value : Number(value.toPrecision(LAYER_DIGITS));
  });
}

function valuesOf(changes: Changes, before?: ArrayLike<number>): number[] {
  return changes.map((value, square) => Number(value ?? before?.[square]));
}
