// The entrants of a tournament and the opponents of `evolve` are other people's work, so a page or a saved game names
// their files and holds none of their programs. The species of an experiment are its author's own.

import { extname } from 'node:path';
import { isPublic, type Withheld } from '../experiment/saved-game.js';
import { resolveGame } from '../games/index.js';
import type { Manifest } from '../store/manifest.js';
import { type EvolvePlan, ownNames } from './evolve/plan.js';
import type { Schedule } from './tournament/schedule.js';

export function hasOtherAuthors({ kind }: Manifest): boolean {
  return kind === 'tournament' || kind === 'evolve';
}

export function withheldIn(manifest: Manifest): Withheld {
  // Players are modules, and no page or saved game ever holds code.
  if (!hasOtherAuthors(manifest) || manifest.experiment) return new Map();
  const study = manifest.study as Schedule | EvolvePlan;
  const game = resolveGame(study.game);
  const others = ('entrants' in study ? study.entrants : study.opponents).filter(
    (one) => !isPublic(game, one),
  );
  const files = new Map(others.map(({ name }) => [name, fileOf(name, manifest)]));
  // What is bred from another author's program may be that program still.
  const parent = 'start' in study && others.find(({ program }) => program === study.start);
  if (parent) {
    const { best, start } = ownNames(study);
    files.set(best, `${best}.txt`).set(start, fileOf(parent.name, manifest));
  }
  return files;
}

/** A species is named after its file, with as many folders as tell it from the others. Without a listing, it is taken to be a .txt. */
function fileOf(name: string, { listings = [] }: Manifest): string {
  const file = listings.find(({ species }) => species === name)?.file ?? `${name}.txt`;
  return name.endsWith(file) ? name : name + extname(file);
}
