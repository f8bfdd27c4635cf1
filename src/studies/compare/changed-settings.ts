import { diffArrays } from 'diff';
import { behaviourOf } from '../../experiment/settings/by-key.js';
import { sourceMapOf, sourceName, withoutSourceMap } from '../../games/code/source-map.js';
import { type Behaviour, BUILT_IN, isCode } from '../../games/game.js';
import { RANDOM } from '../../games/own/players/names.js';
import { counted } from '../../input/words.js';
import { contentsOf, experimentSettings } from '../../store/folder-settings.js';
import type { Results } from '../../store/results.js';
import type { Sides } from './match-scenarios.js';

const MOST_LINES = 40;
const LONGEST_LINE = 200;
const MOST_FILES = 20;
/** Files that differ in more lines than this are not lined up, which would take long. */
const MOST_EDITS = 2000;
/** The function around a bundle's code, which an old one lacks. */
const WRAPPER = /^\(\(\) => \{(.*)\n\}\)\(\);/s;
/** What the bundler makes of a name that is imported from `formicary`. */
const BUNDLED_IMPORT =
  /\(0, (?:require\("formicary:api"\)|formicary_api)\.(\w+)\)|(?:require\("formicary:api"\)|formicary_api)\.(\w+)/g;

/** A setting in which the two sides differ. A species or a game of the user's is given by its file. */
export interface SettingChange {
  readonly key: string;
  readonly a?: string;
  readonly b?: string;
}

/** A species file, a module or a file that it imports, whose contents differ. */
export interface FileDiff extends Required<SettingChange> {
  /** Then its lines are a user's code, which a page never holds. */
  readonly is_code: boolean;
  /** The first few. A program's `line` is as its jumps count it, and a bundle's lines have none. */
  readonly lines: readonly { readonly side: 'a' | 'b'; readonly line?: number; readonly text: string }[];
  /** Null if the two have too little in common to count. */
  readonly line_count: number | null;
}

interface SourceFile {
  readonly key: string;
  readonly file: string;
  readonly behaviour: Behaviour;
}

/** One side of a diff. */
interface Version {
  readonly file: string;
  readonly lines: string[];
  /** The number of its first line, if the numbers would mean anything to its author. */
  readonly firstLine?: number;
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
    if (!other || !hasLines(own) || !hasLines(other)) return [];
    return contentsOf(own.behaviour) === contentsOf(other.behaviour) ? [] : { a: own, b: other };
  });
  return {
    changes: [...new Set(keys)].map((key) => ({ key, a: shownA[key], b: shownB[key] })),
    files: files
      .slice(0, MOST_FILES)
      .flatMap((sources) => fileDiffs(sides, sources))
      .slice(0, MOST_FILES),
  };
}

/** A built-in player or behaviour has none to set against a file's. */
function hasLines({ behaviour }: SourceFile): boolean {
  return typeof behaviour === 'string' || isCode(behaviour);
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
  const usual = game.mayChoose ? RANDOM : BUILT_IN;
  for (const entry of species) {
    const key = `species.${entry.name}`;
    const builtIn = game.builtInSpecies.find(({ name }) => name === entry.name);
    // A manifest may not name the species' files.
    const unnamed = builtIn && builtIn.program === entry.program ? usual : `the file of ${entry.name}`;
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

function fileDiffs(sides: Sides<Results>, sources: Sides<SourceFile>): FileDiff[] {
  const is_code = [sources.a, sources.b].some(({ behaviour }) => typeof behaviour !== 'string');
  const bundles = { a: bundleOf(sides.a, sources.a), b: bundleOf(sides.b, sources.b) };
  const written = changedAsWritten(sources, bundles);
  const versions =
    written.length > 0 ? written : [{ a: asPlayed(sources.a, bundles.a), b: asPlayed(sources.b, bundles.b) }];
  return versions.map((pair) => ({
    key: sources.a.key,
    a: pair.a.file,
    b: pair.b.file,
    is_code,
    ...changedLines(pair),
  }));
}

/** A module is never run here. */
function bundleOf({ files }: Results, { behaviour }: SourceFile): string | undefined {
  return isCode(behaviour) ? files.bundles()[behaviour.digest] : undefined;
}

/** The files of two modules that differ. There are none if a bundle lacks them, or if only a package has changed. */
function changedAsWritten(sources: Sides<SourceFile>, bundles: Sides<string | undefined>): Sides<Version>[] {
  const texts = {
    a: bundles.a ? sourceMapOf(bundles.a).texts : {},
    b: bundles.b ? sourceMapOf(bundles.b).texts : {},
  };
  if (!texts.a || !texts.b) return [];
  const version = (side: 'a' | 'b', name: string): Version => {
    const text = texts[side]?.[name];
    // A file that only one side has is set against nothing.
    const { file } = sources[text === undefined && name !== '' ? (side === 'a' ? 'b' : 'a') : side];
    return { file: sourceName(file, name), lines: text?.replace(/\n$/, '').split('\n') ?? [], firstLine: 1 };
  };
  return Object.keys({ ...texts.a, ...texts.b })
    .filter((name) => texts.a?.[name] !== texts.b?.[name])
    .map((name) => ({ a: version('a', name), b: version('b', name) }));
}

/** A program's lines lose their numbers, or one more line would change all that follow. */
function asPlayed({ file, behaviour }: SourceFile, bundle: string | undefined): Version {
  const linesOf = (text: string): string[] =>
    text
      .trim()
      .split('\n')
      .map((line) => line.trim());
  if (typeof behaviour === 'string')
    return { file, lines: linesOf(behaviour.replace(/^\d+:/gm, '')), firstLine: 0 };
  if (!bundle) return { file, lines: [] };
  return {
    file,
    lines: linesOf(withoutSourceMap(bundle).replace(WRAPPER, '$1').replace(BUNDLED_IMPORT, '$1$2')),
  };
}

function changedLines(versions: Sides<Version>): Pick<FileDiff, 'lines' | 'line_count'> {
  const parts = diffArrays(versions.a.lines, versions.b.lines, { maxEditLength: MOST_EDITS });
  const next = { a: 0, b: 0 };
  const lines = (parts ?? []).flatMap(({ added, removed, value }) => {
    const side = added ? ('b' as const) : ('a' as const);
    const { firstLine } = versions[side];
    const before = next[side];
    if (!added) next.a += value.length;
    if (!removed) next.b += value.length;
    return added || removed
      ? value.map((text, at) => ({
          side,
          line: firstLine === undefined ? undefined : firstLine + before + at,
          text: text.slice(0, LONGEST_LINE),
        }))
      : [];
  });
  return { lines: lines.slice(0, MOST_LINES), line_count: parts ? lines.length : null };
}
