import { at, InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { grouped, listed, quoted } from '../../input/words.js';
import { type Instruction, isAction, OPERATIONS, type Program } from './instructions.js';
import { findFault, hasUnreachableLine } from './program-check.js';
import { headerLength } from './species-header.js';
import { isNumber, likelyOperation, programLines, type SpeciesLine } from './species-lines.js';

/** Reads a species in either course's spelling and counting, and makes sure that it cannot hang. */
export function readSpecies(file: TextFile, warn: Warn = () => {}): Program {
  const texts = linesOf(file);
  const headed = programLines(texts);
  const lines = headed.slice(headerLength(headed, { file: file.name, texts, warn }));
  if (lines.length === 0) {
    throw new InputError('holds no instructions', {
      file: file.name,
      line: 1,
      hint: 'A species has one instruction a line, such as `0: hop` and `1: go 0`.',
    });
  }
  if (lines.length > LIMITS.programLines) {
    throw new InputError(`is past the limit of ${grouped(LIMITS.programLines)} instructions`, {
      file: file.name,
      line: lines[LIMITS.programLines].line,
      hint: 'Shorten the program.',
    });
  }
  const written = lines.map((line) => readInstruction(line, file.name, warn));
  const readings = possibleFirstLines(lines, written, file.name).map((firstLine) => {
    const program = written.map(({ operation, target }) =>
      target === undefined ? { operation } : { operation, target: target - firstLine },
    );
    return { program, fault: findFault(program, firstLine) };
  });

  const sound = readings.filter(({ fault }) => !fault).map(({ program }) => program);
  if (sound.length === 1) return sound[0];
  const { fault } = readings[0];
  if (sound.length === 0 && fault) {
    throw new InputError(fault.problem, { file: file.name, line: lines[fault.line].line, hint: fault.hint });
  }
  const whole = sound.filter((program) => !hasUnreachableLine(program));
  if (whole.length === 1) return whole[0];
  throw new InputError('its jumps make sense whether lines count from 0 or from 1', {
    file: file.name,
    line: lines[0].line,
    hint: 'Add line numbers, starting `0:` or `1:`.',
  });
}

function readInstruction({ line, words, operation }: SpeciesLine, file: string, warn: Warn): Instruction {
  const [word, argument] = words;
  if (!operation) {
    const meant = likelyOperation(word);
    throw new InputError(word ? `${quoted(word)} is not an instruction` : 'this number has no instruction', {
      file,
      line,
      hint: [
        meant
          ? `Did you mean \`${meant}\`?`
          : 'If it is a colour, a comment or prose, start the line with #.',
        `The instructions are ${listed(OPERATIONS, 'and')}.`,
      ].join(' '),
    });
  }
  if (isAction(operation)) {
    if (isNumber(argument)) {
      warn(at({ file, line }, `\`${operation}\` takes no number, so ${argument} is a comment`));
    }
    return { operation };
  }
  if (!isNumber(argument)) {
    throw new InputError(`${quoted(word)} needs the number of a line to go to`, {
      file,
      line,
      hint: `For example: \`${word} 1\`.`,
    });
  }
  return { operation, target: Number.parseInt(argument, 10) };
}

/** The numbers that the first instruction may have, the likelier first. */
function possibleFirstLines(lines: readonly SpeciesLine[], written: Program, file: string): number[] {
  let firstLine: number | undefined;
  for (const [index, { label, line }] of lines.entries()) {
    if (label === undefined) continue;
    firstLine ??= label - index === 1 ? 1 : 0;
    if (label !== index + firstLine) {
      throw new InputError(`this instruction is numbered ${label}, but is number ${index + firstLine}`, {
        file,
        line,
        hint: 'Number the instructions in order, from 0 or from 1, and check the jumps.',
      });
    }
  }
  if (firstLine !== undefined) return [firstLine];
  if (lines.some(({ words }) => words[0].includes('_')) || written.some(({ target }) => target === 0)) {
    return [0];
  }
  return [1, 0];
}
