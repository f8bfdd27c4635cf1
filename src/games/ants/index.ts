import { InputError } from '../../input/input-error.js';
import { quoted, visible } from '../../input/words.js';
import { NORTH } from '../board.js';
import { BUILT_IN, type Game, MODULE_PATH, type Replay } from '../game.js';
import { survivalLimits } from '../last-one-left.js';
import { readAntsBoard, writeAntsBoard } from './board-file.js';
import { ANTS_FRAMES } from './frames.js';
import { checkCode } from './own-species.js';
import { antsProgram } from './play.js';
import { referenceEngine } from './reference-engine.js';
import { ANTS_SPECIES, COURSE_RULES, COURSE_SIZE } from './rules.js';
import { simdEngine } from './simd-engine.js';
import { typedEngine } from './typed-engine.js';

export const ants: Game = {
  ...ANTS_FRAMES,
  spec: 'ants',
  name: 'ants',
  title: 'Army of Ants',
  defaults: { ...COURSE_SIZE, turns: 1000, until: 'decided' },
  defaultRules: COURSE_RULES,
  builtInSpecies: ANTS_SPECIES,
  terrain: [],
  layers: [],
  measures: [],
  settings: [],
  ruleUnit: 'turn',
  ruleWords: {
    ant_breed_every: { name: 'ant breeding time', clause: 'ants breed every' },
    beetle_breed_every: { name: 'beetle breeding time', clause: 'beetles breed every' },
    beetle_starve_after: { name: 'beetle starvation time', clause: 'beetles starve after' },
  },
  speciesNames: ANTS_SPECIES.map(({ name }) => name),
  takingPart: (species) => [...species],
  hasCoins: false,
  hasFacings: false,
  drawFacing: () => NORTH,
  limitsOf: survivalLimits,
  engines: [simdEngine, typedEngine, referenceEngine],
  benchmarks: [
    {
      name: 'sparse',
      rows: 10,
      columns: 10,
      population: { ants: 8, beetles: 2 },
      turns: 100,
      checkedRuns: 200,
    },
    {
      name: 'dense',
      rows: 10,
      columns: 10,
      population: { ants: 30, beetles: 5 },
      turns: 100,
      checkedRuns: 200,
    },
    {
      name: 'sparse',
      rows: 32,
      columns: 32,
      population: { ants: 40, beetles: 10 },
      turns: 40,
      checkedRuns: 16,
    },
    {
      name: 'dense',
      rows: 32,
      columns: 32,
      population: { ants: 300, beetles: 50 },
      turns: 40,
      checkedRuns: 16,
    },
  ],
  async readBehaviour(value, files) {
    if (MODULE_PATH.test(value)) return files.module(value);
    throw new InputError(`${quoted(value)} is neither ${BUILT_IN} nor a TypeScript or JavaScript module`);
  },
  checkCode,
  readBoards: (file, { size }) => [readAntsBoard(file, size)],
  writeBoard: writeAntsBoard,
  instructions,
  courseProgram: antsProgram,
};

function instructions({ board, setup, turns }: Replay): string {
  const options = Object.entries({ turns, rows: board.rows, columns: board.columns, ...setup.rules });
  const flags = options.map(([name, value]) => `--${name.replaceAll('_', '-')} ${value}`);
  const rules = Object.entries(setup.rules).map(([name, value]) => `${name}: ${value}`);
  const played = `It was played by rules: { ${rules.join(', ')} }`;
  const modules = setup.species.flatMap(({ name, code }) => (code ? `${name}: ${visible(code.file)}` : []));
  if (modules.length > 0) {
    return `${played} and species: { ${modules.join(', ')} }\nTo play the board with them, save it and name it in the experiment's board.files, without a legend.`;
  }
  return [
    played,
    'Save the board as FILE, then:',
    `  formicary play ants FILE --ant a --beetle B ${flags.join(' ')}`,
  ].join('\n');
}
