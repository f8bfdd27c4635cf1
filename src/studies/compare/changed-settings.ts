import { diffArrays } from 'diff';
import { behaviourOf } from '../../experiment/settings/by-key.js';
import { withoutSourceMap } from '../../games/code/source-map.js';
import { type Behaviour, BUILT_IN, isCode } from '../../games/game.js';
import { counted } from '../../input/words.js';
import { contentsOf, experimentSettings } from '../../store/folder-settings.js';
import type { Results } from '../../store/results.js';
import type { Sides } from './match-scenarios.js';

const MOST_LINES = 40;
const LONGEST_LINE = 200;
const MOST_FILES = 20;
/** Files that differ in more lines than this are not lined up, which would take long. */
const MOST_EDITS = 2000;

/** A setting in which the two sides differ. A species or a game of the user's is given by its file. */
export interface SettingChange {
  readonly key: string;
  readonly a?: string;
  readonly b?: string;
}

/** A species file or a module whose contents differ. */
export interface FileDiff extends Required<SettingChange> {
  /** A module's lines are those of its bundle. They are a user's code, which a page never holds. */
  readonly is_code: boolean;
  /** The first few. A program's have their `line`, as its jumps count it. */
  readonly lines: readonly { readonly side: 'a' | 'b'; readonly line?: number; readonly text: string }[];
  /** Null if the two have too little in common to count. */
  readonly line_count: number | null;
}

interface SourceFile {
  readonly key: string;
  readonly file: string;
  readonly behaviour: Behaviour;
}

export function changesBetween(sides: Sides<Results>): { changes: SettingChange[]; files: FileDiff[] } {
  const [a, b] = [sides.a, sides.b].map(({ experiment }) => experimentSettings(experiment));
  const [shownA, shownB] = [shownSettings(sides.a, a), shownSettings(sides.b, b)];
  // The game's file stands for its code too.
  const keys = Object.keys({ ...a, ...b }).flatMap((key) =>
    a[key] === b[key] ? [] : key === 'code' ? 'game' : key,
  );
  const filesOfB = sourceFilesOf(sides.b);
  const files = [...sourceFilesOf(sides.a)].flatMap(([place, own]) => {
    const other = filesOfB.get(place);
    return other && contentsOf(own.behaviour) !== contentsOf(other.behaviour) ? { a: own, b: other } : [];
  });
  return {
    changes: [...new Set(keys)].map((key) => ({ key, a: shownA[key], b: shownB[key] })),
    files: files.slice(0, MOST_FILES).map((sources) => fileDiff(sides, sources)),
  };
}

/** With names and counts in place of fingerprints. */
function shownSettings(side: Results, settings: Record<string, string>): Record<string, string> {
  const boards = Object.values(side.experiment.boardSets).reduce((sum, { length }) => sum + length, 0);
  const shown = Object.entries(settings).map(([key, text]) => [key, text.replace(/(?<=\])(#\w{6})+$/, '')]);
  const sources = [...sourceFilesOf(side)].flatMap(([place, { key, file }]) =>
    place === key ? [[key, file]] : [],
  );
  return Object.fromEntries([
    ...shown,
    ...sources,
    ...(boards > 0 ? [['boards', counted(boards, 'level')]] : []),
  ]);
}

/** By the key that names it and, in a sweep, the value. */
function sourceFilesOf({ experiment, manifest }: Results): Map<string, SourceFile> {
  const { game, species, sweep } = experiment;
  const sources = new Map<string, SourceFile>();
  if (game.code) sources.set('game', { key: 'game', file: game.code.file, behaviour: game.code });
  for (const entry of species) {
    const key = `species.${entry.name}`;
    const builtIn = game.builtInSpecies.find(({ name }) => name === entry.name);
    // A manifest may not name the species' files.
    const unnamed = builtIn && builtIn.program === entry.program ? BUILT_IN : `the file of ${entry.name}`;
    const file = entry.code?.file ?? entry.player ?? manifest.species_files?.[entry.name] ?? unnamed;
    sources.set(key, { key, file, behaviour: behaviourOf(entry) });
  }
  for (const { key, values, programs = [] } of sweep) {
    for (const [index, behaviour] of programs.entries()) {
      sources.delete(key);
      sources.set(`${key}=${values[index]}`, { key, file: String(values[index]), behaviour });
    }
  }
  return sources;
}

function fileDiff(sides: Sides<Results>, sources: Sides<SourceFile>): FileDiff {
  const is_code = [sources.a, sources.b].some(({ behaviour }) => typeof behaviour !== 'string');
  const [a, b] = [linesOf(sides.a, sources.a.behaviour), linesOf(sides.b, sources.b.behaviour)];
  const parts = diffArrays(a, b, { maxEditLength: MOST_EDITS });
  const next = { a: 0, b: 0 };
  const lines = (parts ?? []).flatMap(({ added, removed, value }) => {
    const side = added ? ('b' as const) : ('a' as const);
    const first = next[side];
    if (!added) next.a += value.length;
    if (!removed) next.b += value.length;
    return added || removed
      ? value.map((text, at) => ({
          side,
          line: is_code ? undefined : first + at,
          text: text.slice(0, LONGEST_LINE),
        }))
      : [];
  });
  const names = { key: sources.a.key, a: sources.a.file, b: sources.b.file };
  return { ...names, is_code, lines: lines.slice(0, MOST_LINES), line_count: parts ? lines.length : null };
}

/** A program's lines lose their numbers, or one more line would change all that follow. A module is never run here. */
function linesOf({ files }: Results, behaviour: Behaviour): string[] {
  if (typeof behaviour !== 'string' && !isCode(behaviour)) return [];
  const text =
    typeof behaviour === 'string'
      ? behaviour.replace(/^\d+:/gm, '')
      : withoutSourceMap(files.bundles()[behaviour.digest]);
  return text
    .trim()
    .split('\n')
    .map((line) => line.trim());
}
