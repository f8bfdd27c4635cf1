import { referenceEngine as antsReference } from '../../src/games/ants/reference-engine.js';
import { ANTS_SPECIES, completeRules } from '../../src/games/ants/rules.js';
import { SimdLanes } from '../../src/games/ants/simd-lanes.js';
import { typedEngine as antsTyped } from '../../src/games/ants/typed-engine.js';
import { referenceEngine as darwinReference } from '../../src/games/darwin/reference-engine.js';
import { typedEngine as darwinTyped } from '../../src/games/darwin/typed-engine.js';
import { wasmEngine } from '../../src/games/darwin/wasm-engine.js';

function onSimulation(engine, setup, start, turns) {
  const simulation = engine.openSimulation(setup, start.board);
  simulation.start(start);
  return Array.from({ length: turns }, () => {
    simulation.advance(1);
    return simulation.snapshot();
  });
}

export function antsSetup(rules = {}) {
  return { species: ANTS_SPECIES, rules: completeRules(rules) };
}

const lanes = new SimdLanes();

/** By engine: the board after each turn. */
export const ANTS_ENGINES = {
  reference: (board, turns, rules) => onSimulation(antsReference, antsSetup(rules), { board }, turns),
  typed: (board, turns, rules) => onSimulation(antsTyped, antsSetup(rules), { board }, turns),
  simd(board, turns, rules) {
    const lane = 77;
    lanes.setUp({ setup: antsSetup(rules), size: board, turns: turns + 1, until: 'last_turn' });
    lanes.start(lane, board, turns + 1);
    return Array.from({ length: turns }, () => {
      lanes.playTurn();
      return lanes.snapshot(lane, board);
    });
  },
};

export const DARWIN_ENGINES = Object.fromEntries(
  [darwinReference, darwinTyped, wasmEngine].map((engine) => [
    engine.name,
    (species, start, turns) => onSimulation(engine, { species, rules: {} }, start, turns),
  ]),
);
