import { InputError } from '../../input/input-error.js';
import { likelyMeant } from '../../input/spelling.js';
import { refuseUndecodable } from '../../input/text-file.js';
import { quoted } from '../../input/words.js';
import { isJump, isNumber, labelKey, type SpeciesLine } from './species-lines.js';

const ADD_NUMBERS = 'Add line numbers, starting `0:` or `1:`.';

/** Turns the numbers and labels that a file jumps to into instructions counted from 0. */
export class Jumps {
  /** The number of the first instruction, if the file shows it. */
  readonly firstNumber: number | undefined;
  private readonly labels = new Map<string, number>();
  private readonly targetWords: ReadonlySet<string>;
  /** Courses differ on whether a label alone on a line is counted, so a number past the first such is ambiguous. */
  private readonly firstLoneLabel: number;

  /** `lines` are those after the header, and `instructions` those of them that are more than a label. */
  constructor(
    lines: readonly SpeciesLine[],
    private readonly instructions: readonly SpeciesLine[],
    hasName: boolean,
    private readonly file: string,
  ) {
    this.targetWords = new Set(instructions.filter(isJump).map(({ words }) => labelKey(words[1])));
    let index = 0;
    for (const { label, line, words } of lines) {
      if (label !== undefined) this.define(label, index, line);
      if (words.length > 0) index++;
    }
    const written = this.writtenFirstNumber();
    const lone = lines.findIndex(({ words }) => words.length === 0);
    this.firstNumber = written ?? impliedFirstNumber(instructions, hasName);
    this.firstLoneLabel = written === undefined && lone >= 0 ? lone : Infinity;
  }

  /** The instruction that the word after this one's operation stands for, if it is a number or a label. */
  targetOf({ words: [, word], line }: SpeciesLine): number | undefined {
    if (!isNumber(word)) return this.labels.get(labelKey(word));
    if (this.firstNumber === undefined) {
      throw this.error(line, 'nothing shows whether its lines count from 0 or from 1', ADD_NUMBERS);
    }
    const target = Number.parseInt(word, 10) - this.firstNumber;
    if (target > this.firstLoneLabel) {
      const problem = 'this jump depends on whether a label counts as a line';
      throw this.error(line, problem, 'Jump to a label here too, or number the instructions.');
    }
    return target;
  }

  /** Why a jump has no target. */
  missingTarget({ words: [operation, word], line }: SpeciesLine): InputError {
    if (word === undefined || (this.labels.size === 0 && !/^\p{L}/u.test(word))) {
      const problem = `${quoted(operation)} needs the number of a line to go to`;
      return this.error(line, problem, `For example: \`${operation} 1\`.`);
    }
    const meant = likelyMeant(word, [...this.labels.keys()]);
    const hint = meant
      ? `Did you mean ${quoted(meant)}?`
      : `Give the number of a line, or write ${quoted(`${word}:`)} above the instruction to go to.`;
    return this.error(line, `there is no label ${quoted(word)}`, hint);
  }

  private define(label: string, index: number, line: number): void {
    refuseUndecodable(label, { file: this.file, line });
    if (this.labels.has(label)) {
      const hint = 'Give each label its own name. If this is old code or a note, start its lines with #.';
      throw this.error(line, `the label ${quoted(label)} is defined twice`, hint);
    }
    if (index === this.instructions.length && this.targetWords.has(label)) {
      throw this.error(line, `no instruction follows the label ${quoted(label)}`, 'Add one below it.');
    }
    this.labels.set(label, index);
  }

  private writtenFirstNumber(): number | undefined {
    let first: number | undefined;
    for (const [index, { number, line }] of this.instructions.entries()) {
      if (number === undefined) continue;
      first ??= number - index === 1 ? 1 : 0;
      if (number !== index + first) {
        throw this.error(
          line,
          `this instruction is numbered ${number}, but is number ${index + first}`,
          'Number the instructions in order, from 0 or from 1, and check the jumps.',
        );
      }
    }
    return first;
  }

  private error(line: number, problem: string, hint: string): InputError {
    return new InputError(problem, { file: this.file, line, hint });
  }
}

/**
 * Goes by how the file is written, never by which counting gives a valid program:
 * a program with a bug is often valid, and a different program, when counted the other way.
 */
function impliedFirstNumber(instructions: readonly SpeciesLine[], hasName: boolean): number | undefined {
  const numbersAfter = (isWanted: (line: SpeciesLine) => boolean): number[] =>
    instructions
      .filter((line) => isWanted(line) && isNumber(line.words[1]))
      .map(({ words }) => Number.parseInt(words[1], 10));
  const jumps = numbersAfter(isJump);
  const targets = jumps.length > 0 ? jumps : numbersAfter(({ operation }) => operation === 'infect');
  const spellings = instructions.map(({ words }) => words[0]);
  if (targets.includes(0) || spellings.some((word) => word.includes('_'))) return 0;
  const isStanfords = spellings.some((word) => /^if[a-z]+$/i.test(word));
  return hasName || isStanfords ? 1 : undefined;
}
