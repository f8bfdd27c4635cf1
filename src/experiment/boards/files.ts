import { resolve } from 'node:path';
import { type Size, speciesOf } from '../../games/board.js';
import type { SpeciesEntry } from '../../games/game.js';
import { at } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { byCodePoint, grouped, inBytes, quoted } from '../../input/words.js';
import type { Context } from '../context.js';
import type { KeyPath } from '../settings/raw-settings.js';
import { type Axis, type BoardSettings, boardSetKey, type LoadedBoard } from '../spec.js';
import { pathInSweep } from '../sweep.js';
import { MapReader } from './map-reader.js';

/** Loads the board files once for each combination of patterns and size that the sweep makes. */
export class BoardLoader {
  readonly sets: Record<string, LoadedBoard[]> = {};
  /** The species that stand on any board. */
  readonly speciesSeen = new Set<SpeciesEntry>();
  /** The files that were given as text. */
  inline: Record<string, string> | undefined;
  private bytes = 0;
  private searches = 0;
  private readonly reader: MapReader;

  /** `getsCreatures` says that they may be added to a board, which then needs none of its own. */
  constructor(
    private readonly context: Context,
    private readonly species: readonly SpeciesEntry[],
    private readonly getsCreatures: boolean,
  ) {
    this.reader = new MapReader(context, species);
  }

  async loadAll(board: BoardSettings, sweep: readonly Axis[]): Promise<void> {
    const axisOf = (name: string): Axis | undefined => sweep.find(({ key }) => key === `board.${name}`);
    const path = axisOf('files') ? pathInSweep(this.context, 'board.files') : ['board', 'files'];
    for (const files of (axisOf('files')?.values ?? [board.files]).map(String)) {
      const names = this.namesOf(files.split('\n'), path);
      for (const rows of (axisOf('rows')?.values ?? [board.rows]).map(Number)) {
        for (const columns of (axisOf('columns')?.values ?? [board.columns]).map(Number)) {
          const byFile: LoadedBoard[][] = [];
          for (const name of names) byFile.push(await this.loadFile(name, { rows, columns }, path));
          this.reader.checkSymbols();
          const boards = byFile.flat();
          if (boards.length === 0) throw this.context.source.error(path, 'these files hold no board');
          this.checkSize(boards, { rows, columns }, sweep);
          this.sets[boardSetKey({ files, rows, columns })] = boards;
        }
      }
    }
  }

  /** A size that is given must be that of some board, since files that show their own size ignore it. */
  private checkSize(boards: readonly LoadedBoard[], size: Size, sweep: readonly Axis[]): void {
    const { source, settings, warn } = this.context;
    for (const side of ['rows', 'columns'] as const) {
      if (boards.some((loaded) => loaded[side] === size[side])) continue;
      const key = `board.${side}`;
      if (sweep.some((axis) => axis.key === key)) {
        const problem = 'these board files give their own size, so sweeping it would change nothing';
        throw source.error(pathInSweep(this.context, key), problem, 'Take the size out of the sweep.');
      }
      if (settings.board[side] === undefined || size[side] === this.context.game.defaults[side]) continue;
      warn(
        at(
          source.locate(['board', side]),
          `these board files give their own size, so ${quoted(key)} is not used`,
        ),
      );
    }
  }

  private namesOf(patterns: readonly string[], path: KeyPath): string[] {
    const { source, files } = this.context;
    this.searches += patterns.filter((pattern) => !files.isFile(pattern)).length;
    if (this.searches > LIMITS.boardPatterns) {
      const problem = `that is more than the limit of ${grouped(LIMITS.boardPatterns)} folders and patterns to search`;
      throw source.error(path, problem, 'Use fewer, wider patterns.');
    }
    const matches = patterns.map((pattern, index) => {
      const found = files.matching(pattern.replace(/^!/, ''));
      // There may be no backups to leave out, but a misspelt name would leave its file in.
      if (found.length > 0 || (isExclusion(pattern) && pattern.includes('*'))) return found;
      const hint = `Looked in ${resolve(source.directory)}, since paths are relative to the experiment.`;
      throw source.error([...path, index], `${quoted(pattern)} matches no file`, hint);
    });
    const excluded = new Set(matches.filter((_, index) => isExclusion(patterns[index])).flat());
    const names = new Set<string>();
    for (const [index, found] of matches.entries()) {
      for (const name of found) if (!excluded.has(name)) names.add(name);
      if (names.size > LIMITS.boardFiles) {
        const problem = `that is more than the limit of ${grouped(LIMITS.boardFiles)} board files`;
        throw source.error([...path, index], problem, 'Split them between experiments.');
      }
    }
    return [...names].sort(byCodePoint);
  }

  private async loadFile(name: string, size: Size, path: KeyPath): Promise<LoadedBoard[]> {
    const { source, game, files, warn } = this.context;
    const file = files.read(name, LIMITS.boardBytes);
    if (files.isInline(name)) this.inline = Object.assign(this.inline ?? {}, { [name]: file.text });
    return Array.from(await this.reader.read(name, file, size), (board, index) => {
      if (board.creatures.length === 0 && !this.getsCreatures && this.reader.knowsEverySymbol) {
        warn(at({ file: file.name }, 'a board here has no creature on it'));
      }
      for (const creature of board.creatures) this.speciesSeen.add(this.species[speciesOf(creature)]);
      const text = game.writeBoard(board, this.species, 0);
      this.bytes += text.length;
      if (this.bytes > LIMITS.loadedBoardBytes) {
        const problem = `the boards come to more than the limit of ${inBytes(LIMITS.loadedBoardBytes)}`;
        throw source.error(path, problem, 'Split them between experiments.');
      }
      const { rows, columns, creatures } = board;
      return {
        name: index === 0 ? name : `${name}#${index + 1}`,
        rows,
        columns,
        creatures: creatures.length,
        text,
      };
    });
  }
}

function isExclusion(pattern: string): boolean {
  return pattern.startsWith('!');
}
