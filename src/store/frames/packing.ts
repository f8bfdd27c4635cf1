// A game as stored frames, so that it can be watched where its code may not run, or its programs may not go. The report's script reads these too.

import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { type Board, creatureAt, facingOf, type Size, speciesOf, squareOf } from '../../games/board.js';
import type { Frame, Win } from '../../games/game.js';
import { boardsAlong, type Tracks, tracksOf } from './tracks.js';

/** Of the largest board that a page shows. */
export const MOST_SQUARES = 200 * 200;

/** One run's frames, as plain data. */
export interface StoredFrames {
  readonly scenario: number;
  readonly run: number;
  readonly win?: Win;
  /** From `packFrames` or `packTracks`. */
  readonly frames: string;
}

/** By square, with null where a value is as in the frame before, and text for a number that JSON lacks. */
type Changes = (number | string | null)[];

interface PackedFrame {
  readonly turn: number;
  /** By species: how many squares each creature lies past the one before. */
  readonly gaps: number[][];
  /** By species: a digit for each creature. Left out where all face north, as in a game without facings. */
  readonly facings?: string[];
  readonly terrain?: Changes;
  readonly layers: Changes[];
  readonly labels?: Frame['labels'];
  readonly choices?: Frame['choices'];
  readonly moreChoices?: number;
}

export interface UnpackedFrame extends Frame {
  /** How many were made after the `choices` that were kept. */
  readonly moreChoices?: number;
}

const LAYER_DIGITS = 5;
/** Of one turn. */
export const MOST_CHOICES = 100;

export function framesOf(
  stored: readonly StoredFrames[],
  scenario: number,
  run: number,
): StoredFrames | undefined {
  return stored.find((each) => each.scenario === scenario && each.run === run);
}

export function packFrames(frames: readonly Frame[], species: number): string {
  const packed = frames.map(({ turn, board, layers, labels, choices }, index): PackedFrame => {
    const before: Frame | undefined = frames[index - 1];
    return {
      turn,
      ...placesOf(board, species),
      terrain: board.terrain && changesOf(board.terrain, before?.board.terrain),
      layers: layers.map((values, layer) => changesOf(values, before?.layers[layer])),
      labels,
      choices: choices?.slice(0, MOST_CHOICES),
      moreChoices: choices && choices.length > MOST_CHOICES ? choices.length - MOST_CHOICES : undefined,
    };
  });
  return deflated(packed);
}

/** The boards of every turn from 0, of a game without terrain or layers, if they can be stored as tracks. */
export function packTracks(boards: readonly Board[]): string | undefined {
  const tracks = tracksOf(boards);
  return tracks && deflated(tracks);
}

export function unpackFrames(text: string, { rows, columns }: Size): UnpackedFrame[] {
  const packed: PackedFrame[] | Tracks = JSON.parse(strFromU8(inflateSync(strToU8(atob(text), true))));
  if (!Array.isArray(packed)) {
    return boardsAlong(packed, { rows, columns }).map((board, turn) => ({ turn, board, layers: [] }));
  }
  const frames: Frame[] = [];
  for (const { turn, gaps, facings, terrain, layers, ...details } of packed) {
    const before = frames.at(-1);
    const board = {
      rows,
      columns,
      creatures: creaturesOf(gaps, facings),
      terrain: terrain && Uint8Array.from(valuesOf(terrain, before?.board.terrain)),
    };
    frames.push({
      turn,
      board,
      layers: layers.map((changes, at) => valuesOf(changes, before?.layers[at])),
      ...details,
    });
  }
  return frames;
}

/** JSON, in base64. Not by Node's zlib, whose bytes vary with its version and the processor. */
function deflated(value: object): string {
  return btoa(strFromU8(deflateSync(strToU8(JSON.stringify(value))), true));
}

function placesOf({ creatures }: Board, species: number): Pick<PackedFrame, 'gaps' | 'facings'> {
  const lists = Array.from({ length: species }, (): number[] => []);
  for (const creature of creatures) lists[speciesOf(creature)].push(creature);
  return {
    gaps: lists.map((list) =>
      list.map((creature, index) => squareOf(creature) - squareOf(list[index - 1] ?? 0)),
    ),
    facings: creatures.some(facingOf) ? lists.map((list) => list.map(facingOf).join('')) : undefined,
  };
}

function creaturesOf(gaps: readonly number[][], facings?: readonly string[]): Int32Array {
  const creatures = gaps.flatMap((list, species) => {
    let square = 0;
    return list.map((gap, index) => {
      square += gap;
      return creatureAt(square, species, Number(facings?.[species][index] ?? 0));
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
