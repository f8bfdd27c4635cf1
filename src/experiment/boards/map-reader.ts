import { dirname, isAbsolute, join } from 'node:path';
import type { Board, Size } from '../../games/board.js';
import type { SpeciesEntry } from '../../games/game.js';
import { boardOf, type Drawing, type Unlisted } from '../../games/maps/drawing.js';
import { Meanings, type Pieces } from '../../games/maps/legend.js';
import { ownMeaningsOf } from '../../games/maps/own-legend.js';
import { textDrawings } from '../../games/maps/text.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import type { TextFile } from '../../input/text-file.js';
import { grouped } from '../../input/words.js';
import type { Context } from '../context.js';
import { notInLegend, textWithoutLegend, withoutLegend } from './legend-messages.js';

/** Reads a board file of any format, by the legend if there is one. */
export class MapReader {
  private readonly pieces: Pieces;
  private readonly meanings: Meanings | undefined;
  private readonly unlisted: Unlisted = new Map();
  /** The game's usual characters in spreadsheets without a legend, which a legend would have to list too. */
  private readonly usual = new Set<string>();

  /** The experiment's `legend` replaces the game's. */
  constructor(
    private readonly context: Context,
    species: readonly SpeciesEntry[],
  ) {
    const { game, source, settings } = context;
    const given = settings.board.legend ?? {};
    const legend = Object.keys(given).length > 0 ? given : game.legend;
    this.pieces = { species, terrain: game.terrain, hasFacings: game.hasFacings };
    this.meanings =
      legend &&
      Meanings.of(legend, this.pieces, (symbol, problem) =>
        source.error(['board', 'legend', symbol], problem),
      );
  }

  /** `name` is as the experiment has it. Boards are made one by one, so that a limit on them all is met early. */
  async read(name: string, file: TextFile, size: Size): Promise<Iterable<Board>> {
    const own = ownMeaningsOf(file, this.pieces);
    if (own) return this.boardsOf(file, textDrawings(file, own), own, new Map());
    const format = formatOf(file, this.meanings !== undefined);
    if (format === 'text') {
      if (!this.meanings) return this.inUsualCharacters(file, size);
      return this.boardsOf(file, textDrawings(file, this.meanings), this.meanings);
    }
    if (format === 'spreadsheet') {
      const { spreadsheetDrawing } = await import('../../games/maps/spreadsheet.js');
      const meanings = this.meanings ?? Meanings.usual(this.pieces);
      const drawing = spreadsheetDrawing(file, meanings);
      if (!this.meanings) drawing.eachSymbol((symbol) => meanings.lists(symbol) && this.usual.add(symbol));
      return this.boardsOf(file, [drawing], meanings);
    }
    const { tiledDrawing } = await import('../../games/maps/tiled.js');
    const { files, warn } = this.context;
    const open = (path: string): TextFile | undefined => {
      const beside = isAbsolute(path) ? path : join(dirname(name), path);
      return files.isFile(beside) ? files.read(beside, LIMITS.boardBytes) : undefined;
    };
    const drawing = tiledDrawing(file, { meanings: this.meanings, open, warn });
    return this.boardsOf(file, [drawing], this.meanings ?? new Meanings());
  }

  get knowsEverySymbol(): boolean {
    return this.unlisted.size === 0;
  }

  /** Once all the files are read, so that one message has every symbol that lacks a meaning. */
  checkSymbols(): void {
    if (this.knowsEverySymbol) return;
    const { unlisted, pieces, usual } = this;
    throw this.meanings ? notInLegend(unlisted, pieces) : withoutLegend(unlisted, pieces, usual);
  }

  private *boardsOf(
    file: TextFile,
    drawings: Iterable<Drawing>,
    meanings: Meanings,
    unlisted = this.unlisted,
  ): Generator<Board> {
    let count = 0;
    for (const drawing of drawings) {
      if (++count > LIMITS.boardFiles) {
        const problem = `has more than the limit of ${grouped(LIMITS.boardFiles)} boards in a file`;
        throw new InputError(problem, { file: file.name, hint: 'Split it.' });
      }
      const board = boardOf(drawing, meanings, unlisted);
      if (unlisted !== this.unlisted && unlisted.size > 0) throw notInLegend(unlisted, this.pieces);
      if (drawing.fault && unlisted.size === 0) throw drawing.fault;
      yield board;
    }
    if (count > 0) return;
    throw new InputError('holds no board', {
      file: file.name,
      line: 1,
      hint: 'Draw one, a line for each row.',
    });
  }

  private inUsualCharacters(file: TextFile, size: Size): Board[] {
    const { game, warn } = this.context;
    try {
      return game.readBoards(file, { species: this.pieces.species, size, warn });
    } catch (error) {
      throw error instanceof InputError ? textWithoutLegend(error, file, this.pieces) : error;
    }
  }
}

/** Without a legend, a board in the game's usual characters may have any name. */
function formatOf({ name, text }: TextFile, hasLegend: boolean): 'text' | 'spreadsheet' | 'tiled' {
  if (/\.[ct]sv$/i.test(name) && (hasLegend || /[,;\t]/.test(text))) return 'spreadsheet';
  const isNamedTiled = /\.(t[ms][xj]|json)$/i.test(name) && (hasLegend || /^\s*[<{[]/.test(text));
  return isNamedTiled || text.startsWith('<?xml ') ? 'tiled' : 'text';
}
