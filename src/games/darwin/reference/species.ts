import { InputError } from '../../../input/input-error.js';
import { listed, quoted } from '../../../input/words.js';
import type { GlibcRandom } from '../glibc-random.js';
import {
  type Action,
  type Ahead,
  type Control,
  type Instruction,
  isAction,
  OPERATIONS,
  type Operation,
} from '../instructions.js';
import { findFault } from '../program-check.js';

/** A program, which all the creatures of a species share. Its lines count from 0. */
export class Species {
  private readonly program: Instruction[] = [];

  addInstruction(action: Action): this;
  addInstruction(control: Control, target: number): this;
  addInstruction(operation: Operation, target?: number): this {
    if (!OPERATIONS.includes(operation)) {
      throw new InputError(`${quoted(operation)} is not one of ${listed(OPERATIONS, 'or')}`);
    }
    if (isAction(operation) !== (target === undefined)) {
      throw new InputError(`\`${operation}\` ${isAction(operation) ? 'takes no' : 'needs a'} line to go to`);
    }
    this.program.push({ operation, target });
    return this;
  }

  /** Throws if a creature of this species could hang or run past its last line. */
  check(): void {
    if (this.program.length === 0) throw new InputError('the species has no instructions');
    const fault = findFault(this.program);
    if (fault) throw new InputError(`instruction ${fault.line}: ${fault.problem}`, { hint: fault.hint });
  }

  /** Runs from `start` to the first action, and adds each line that it runs to `log`. */
  run(start: number, ahead: Ahead, coins: GlibcRandom, log?: number[]): { action: Action; nextLine: number } {
    let line = start;
    for (;;) {
      log?.push(line);
      const { operation, target = 0 } = this.program[line];
      if (isAction(operation)) return { action: operation, nextLine: line + 1 };
      line = jumps(operation, ahead, coins) ? target : line + 1;
    }
  }
}

function jumps(control: Control, ahead: Ahead, coins: GlibcRandom): boolean {
  switch (control) {
    case 'if_empty':
      return ahead === 'empty';
    case 'if_wall':
      return ahead === 'wall';
    case 'if_enemy':
      return ahead === 'enemy';
    case 'if_same':
      return ahead === 'same';
    case 'if_random':
      return coins.next() % 2 === 1;
    case 'go':
      return true;
  }
}
