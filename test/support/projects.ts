import { formicary } from './cli.js';
import { scratch } from './files.js';

export const EXPERIMENT = 'game: game.ts\nruns: 40\nturns: 5\nboard: { population: { reds: 3, blues: 3 } }\n';

/** A game whose turn is on line 7. */
export function gameWith({ top = '', turn = '', more = '' }) {
  return `import { defineGame } from 'formicary';
${top}
export default defineGame({
  species: ['reds', 'blues'],
  rules: { risk: 0.2, isHard: false, mood: 'calm' },
  playTurn(world) {
    ${turn}
    world.each(['reds', 'blues'], (one) => world.chance(world.rules.risk) && world.remove(one));
  },
  ${more}
});`;
}

export const project = (parts, experiment = EXPERIMENT) =>
  scratch({ 'game.ts': gameWith(parts), 'e.yaml': experiment });
export const run = (path, ...args) => formicary(['run', 'e.yaml', '--out', 'out', ...args], { cwd: path() });
