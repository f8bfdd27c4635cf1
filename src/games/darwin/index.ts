import type { Warn } from '../../input/input-error.js';
import type { TextFile } from '../../input/text-file.js';
import { shellWord, visible } from '../../input/words.js';
import { DIRECTIONS } from '../board.js';
import type { ProgrammedGame, Replay, SpeciesEntry } from '../game.js';
import { survivalLimits } from '../last-one-left.js';
import { darwinBreeder } from './breeding/index.js';
import { BUILT_IN_SPECIES } from './built-in-species.js';
import { readCases } from './case-file.js';
import { writeCase } from './course-format.js';
import { DARWIN_FRAMES } from './frames.js';
import { writeProgram } from './instructions.js';
import { darwinProgram } from './play.js';
import { referenceEngine } from './reference-engine.js';
import { readSpecies } from './species-file.js';
import { darwinTracer } from './tracer.js';
import { typedEngine } from './typed-engine.js';
import { wasmEngine } from './wasm-engine.js';

export const darwin: ProgrammedGame = {
  ...DARWIN_FRAMES,
  spec: 'darwin',
  name: 'darwin',
  title: 'Darwin',
  defaults: { rows: 72, columns: 72, turns: 1000, until: 'decided' },
  defaultRules: {},
  builtInSpecies: BUILT_IN_SPECIES,
  terrain: [],
  layers: [],
  measures: [],
  settings: ['board.coin_seed', 'letters'],
  speciesNames: 'any',
  takingPart: (species, isPlaced) => species.filter(isPlaced),
  hasCoins: true,
  hasFacings: true,
  drawFacing: (random) => DIRECTIONS[(random() * DIRECTIONS.length) | 0],
  // Creatures change their species, and none is ever born.
  limitsOf: (most) => ({ ...survivalLimits(most), creatures: most.creatures }),
  engines: [wasmEngine, typedEngine, referenceEngine],
  benchmarks: [
    { name: 'sparse', rows: 15, columns: 15, population: ofEach(2), turns: 500, checkedRuns: 100 },
    { name: 'dense', rows: 15, columns: 15, population: ofEach(20), turns: 500, checkedRuns: 50 },
    { name: 'duel', rows: 15, columns: 15, population: { rover: 10, trap: 10 }, turns: 500, checkedRuns: 50 },
    { name: 'sparse', rows: 72, columns: 72, population: ofEach(10), turns: 500, checkedRuns: 10 },
    { name: 'dense', rows: 72, columns: 72, population: ofEach(400), turns: 100, checkedRuns: 10 },
  ],
  readProgram,
  readBehaviour: async (path, files) => files.program(path, readProgram),
  breeder: darwinBreeder,
  tracer: darwinTracer,
  readBoards: (file, { species, warn }) => readCases(file, species, warn).map(({ board }) => board),
  writeBoard: writeCase,
  instructions,
  courseProgram: darwinProgram,
};

function readProgram(file: TextFile, warn: Warn): string {
  return writeProgram(readSpecies(file, warn));
}

function ofEach(creatures: number): Record<string, number> {
  return Object.fromEntries(BUILT_IN_SPECIES.map(({ name }) => [name, creatures]));
}

function instructions({ setup, coinSeed }: Replay): string {
  const added = setup.species.filter((species) => !isBuiltIn(species));
  const fileOf = (index: number): string => `species-${index + 1}.txt`;
  const options = added.map(({ letter }, index) => ` --species ${shellWord(`${letter}=${fileOf(index)}`)}`);
  return [
    `Its coin seed is ${coinSeed}, and its species are ${setup.species.map(({ name, letter }) => `${visible(name)} (${letter})`).join(', ')}.`,
    ...added.map(({ name, program }, index) => `Save ${visible(name)} as ${fileOf(index)}:\n${program}`),
    'Save the board as FILE, then:',
    `  formicary play darwin FILE --seed ${coinSeed}${options.join('')}`,
  ].join('\n');
}

function isBuiltIn({ letter, program }: SpeciesEntry): boolean {
  return BUILT_IN_SPECIES.some((builtIn) => builtIn.letter === letter && builtIn.program === program);
}
