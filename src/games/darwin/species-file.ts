import { at, InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, refuseUndecodable, type TextFile } from '../../input/text-file.js';
import { counted, grouped, listed, quoted } from '../../input/words.js';
import { type Instruction, isAction, OPERATIONS, type Operation, type Program } from './instructions.js';
import { findFault } from './program-check.js';
import { type Header, readHeader } from './species-header.js';
import { Jumps } from './species-jumps.js';
import { isNumber, isProse, likelyOperation, programLines, type SpeciesLine } from './species-lines.js';

export interface SpeciesListing {
  readonly program: Program;
  /** For each instruction, its line in the author's file, counted from 1. */
  readonly lines: readonly number[];
}

type InstructionLine = SpeciesLine & { readonly operation: Operation };

/** Reads a species in any course's spelling and counting, and makes sure that it cannot hang. */
export function readSpecies(file: TextFile, warn?: Warn): Program {
  return readSpeciesListing(file, warn).program;
}

export function readSpeciesListing(file: TextFile, warn: Warn = () => {}): SpeciesListing {
  const texts = linesOf(file);
  const headed = programLines(texts);
  const header = readHeader(headed, { file: file.name, texts, warn });
  const body = headed.slice(header.length);
  const instructions = instructionLines(body, header, file.name);
  if (header.count && Number(header.count.words[0]) !== instructions.length) {
    const problem = `the count is ${header.count.words[0]}, but the program has ${counted(instructions.length, 'instruction')}`;
    warn(at({ file: file.name, line: header.count.line }, problem));
  }

  const jumps = new Jumps(body, instructions, header.length > 0, file.name);
  const program = instructions.map((line) => readInstruction(line, jumps, file.name, warn));
  const lines = instructions.map(({ line }) => line);
  const fault = findFault(program, jumps.firstNumber);
  if (fault)
    throw new InputError(fault.problem, { file: file.name, line: lines[fault.line], hint: fault.hint });
  return { program, lines };
}

function instructionLines(body: readonly SpeciesLine[], header: Header, file: string): InstructionLine[] {
  const lines = body.filter(({ words }) => words.length > 0);
  if (lines.length === 0) {
    throw new InputError('holds no instructions', {
      file,
      line: 1,
      hint: 'A species has one instruction a line, such as `0: hop` and `1: go 0`.',
    });
  }
  if (lines.length > LIMITS.programLines) {
    throw new InputError(`is past the limit of ${grouped(LIMITS.programLines)} instructions`, {
      file,
      line: lines[LIMITS.programLines].line,
      hint: 'Shorten the program.',
    });
  }
  const stray = lines.findIndex(({ operation }) => !operation);
  if (stray < 0) return lines as InstructionLine[];
  const { problem, hint } = explainStray(lines, stray, header, file);
  throw new InputError(problem, { file, line: lines[stray].line, hint });
}

/** Only what reads as a note gets the advice to make it a comment: a mistyped instruction would then be lost. */
function explainStray(
  lines: readonly SpeciesLine[],
  index: number,
  header: Header,
  file: string,
): { problem: string; hint: string } {
  const stray = lines[index];
  const { words, line, number } = stray;
  if (isProse(stray) || (number === undefined && words.at(-1)?.endsWith(':'))) {
    const note = quoted(words.join(' '));
    const code = index > 0 && lines.slice(index).find(({ operation }) => operation);
    return code
      ? {
          problem: `${note} looks like a note, but there is code after it, on line ${code.line}`,
          hint: 'Start each line of a note with #. If the note holds old code, start those lines with # too.',
        }
      : { problem: `${note} is not an instruction`, hint: 'If it is a note, start the line with #.' };
  }
  refuseUndecodable(words[0], { file, line });
  const meant = likelyOperation(words[0]);
  const mayBeColour = !meant && index === 0 && header.length === 1 && number === undefined;
  return {
    problem: words[0] ? `${quoted(words[0])} is not an instruction` : 'this number has no instruction',
    hint: [
      meant && `Did you mean \`${meant}\`?`,
      `The instructions are ${listed(OPERATIONS, 'and')}.`,
      mayBeColour && 'A colour is a CSS name, such as `red`, or #rrggbb.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function readInstruction(written: InstructionLine, jumps: Jumps, file: string, warn: Warn): Instruction {
  const { operation, line, words } = written;
  if (!isAction(operation)) {
    const target = jumps.targetOf(written);
    if (target === undefined) throw jumps.missingTarget(written);
    return { operation, target };
  }
  // In some courses `infect n` starts the victim at instruction n.
  if (operation === 'infect' && (jumps.targetOf(written) ?? 0) !== 0) {
    throw new InputError(
      `here a victim always starts at the first instruction, so ${quoted(words.slice(0, 2).join(' '))} cannot be played as written`,
      {
        file,
        line,
        hint: 'Write `infect` alone, and put what a victim should do first at the top of the program.',
      },
    );
  }
  if (operation !== 'infect' && isNumber(words[1])) {
    warn(at({ file, line }, `\`${operation}\` takes no number, so ${words[1]} is a comment`));
  }
  return { operation };
}
