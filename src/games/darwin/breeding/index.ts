import type { Breeder } from '../../breeder.js';
import { SPARRING_PARTNERS } from '../built-in-species.js';
import { type Program, writeProgram } from '../instructions.js';
import { programsOf } from '../programs.js';
import { flowchartOf } from './flowchart.js';
import { layOut } from './layout.js';
import { mutate, simplify } from './mutations.js';
import { inventTable } from './random-table.js';
import { Rng } from './rng.js';
import { type StateTable, tableOf } from './state-table.js';

const CHANCE_OF_ANOTHER_MUTATION = 0.3;
/** A program far too long is cut down in large steps: one change for every so many lines too many. */
const LINES_PER_CUT = 20;

export const darwinBreeder: Breeder = {
  fewestLines: 2,
  sparringPartners: SPARRING_PARTNERS,
  tidy: (program) => writeProgram(programOf(readTable(program))),
  invent(lines, random) {
    const rng = new Rng(random);
    return writeWithin(lines, inventTable(rng), rng);
  },
  mutate(program, lines, random) {
    const [table, rng] = [readTable(program), new Rng(random)];
    do mutate(table, rng);
    while (rng.chance(CHANCE_OF_ANOTHER_MUTATION));
    return writeWithin(lines, table, rng);
  },
};

/** It has no dead lines or needless jumps, and only the course's nine instructions. */
export function programOf(table: StateTable): Program {
  const program = layOut(flowchartOf(table));
  if (!program.some(({ operation }) => operation === 'if_random')) return program;
  // In a loop of tosses, dropping a needless one can show that another is needless too.
  const again = tableOf(program);
  return layOut(flowchartOf(again)).length < program.length ? programOf(again) : program;
}

function readTable(program: string): StateTable {
  return tableOf(programsOf({ species: [{ name: 'bred', letter: 'b', program }], rules: {} })[0]);
}

function writeWithin(lines: number, table: StateTable, rng: Rng): string {
  let program = programOf(table);
  while (program.length > lines) {
    const shorter = tableOf(program);
    for (let excess = program.length - lines; excess > 0; excess -= LINES_PER_CUT) simplify(shorter, rng);
    program = programOf(shorter);
  }
  return writeProgram(program);
}
