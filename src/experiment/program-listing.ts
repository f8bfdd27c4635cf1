import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Game, SpeciesEntry } from '../games/game.js';
import type { TextFile } from '../input/text-file.js';

/** A species' program as its author wrote it, for a trace to quote. It changes no result, so it is in no hash. */
export interface Listing {
  readonly species: string;
  /** Without its folders. */
  readonly file: string;
  /** Of the clean program, since a sweep gives one species several. */
  readonly checksum: number;
  /** Each instruction, by its line in the file. */
  readonly lines: Readonly<Record<number, string>>;
}

type Programmed = Pick<SpeciesEntry, 'name' | 'program'>;

/** `file` is what the species' program was read from. */
export function listingOf(game: Game, { name, program = '' }: Programmed, file: TextFile): Listing {
  const lines = game.tracer?.listProgram(file) ?? {};
  return { species: name, file: basename(file.name), checksum: crc32(program), lines };
}

/** Of several files with the same program, the one among `swept` is meant. */
export function findListing(
  listings: readonly Listing[],
  { name, program = '' }: Programmed,
  swept: readonly unknown[],
): Listing | undefined {
  const found = listings.filter(({ species, checksum }) => species === name && checksum === crc32(program));
  return found.find(({ file }) => swept.some((value) => basename(String(value)) === file)) ?? found[0];
}
