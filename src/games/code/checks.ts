// What loading an experiment asks of its modules. Both are tasks of the code process, and throw `InputError`.
import type { Code, Description, GameSpec } from '../game.js';
import { resolveGame } from '../index.js';
import { describeGame } from '../own/describe.js';
import { printFirstLines } from './console.js';
import { ModuleSupervisor } from './supervisor.js';

export function describeOwnGame(code: Code): Description {
  return describeGame(code, new ModuleSupervisor(printFirstLines));
}

export function checkSpeciesCode({
  game,
  species,
  code,
}: {
  game: GameSpec;
  species: string;
  code: Code;
}): void {
  resolveGame(game).checkCode?.(species, code, new ModuleSupervisor(printFirstLines));
}
