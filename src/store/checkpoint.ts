import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeAtomically } from './atomic-write.js';
import type { Checksum } from './checksum.js';

export const CHECKPOINT_FILE = 'checkpoint.json';

/** How far a study has come. A study's rounds follow from the records of those before, so this is all that it takes to resume one. */
export interface ResumePoint {
  /** For each finished round: the job's runs, and the length of its records, at the round's end. */
  readonly rounds: readonly { readonly runs: number; readonly recordBytes: number }[];
  /** How many of the next round's tasks are finished. */
  readonly tasks: number;
  /** Of the task after those: its runs so far, and their tally. */
  readonly runs: number;
  readonly tally?: unknown;
  /** The runs of this round that have been played, or turned out not to be needed. */
  readonly runsBehind: number;
}

export const START: ResumePoint = { rounds: [], tasks: 0, runs: 0, runsBehind: 0 };

export interface Checkpoint {
  /** Of the whole job so far. */
  readonly runs: number;
  /** The part of each file that the position accounts for. Whatever follows it is cut off on resuming. */
  readonly files: Readonly<Record<string, Checksum>>;
  readonly position: ResumePoint;
}

/** Whatever the checkpoint file holds, in any format. Only `runs` is in all of them. */
export function peekCheckpoint(folder: string): { readonly runs?: number } | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, CHECKPOINT_FILE), 'utf8')) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if there is none, or if it is not as it was written. */
export function readCheckpoint(folder: string): Checkpoint | undefined {
  const { checksum, ...checkpoint } = (peekCheckpoint(folder) ?? {}) as Checkpoint & { checksum?: number };
  return checksum === crc32(JSON.stringify(checkpoint)) ? checkpoint : undefined;
}

export function checkpointText(checkpoint: Checkpoint): string {
  const text = JSON.stringify(checkpoint);
  return `${text.slice(0, -1)},"checksum":${crc32(text)}}`;
}

export function writeCheckpoint(folder: string, text: string): Promise<void> {
  return writeAtomically(join(folder, CHECKPOINT_FILE), text);
}
