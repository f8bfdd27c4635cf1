import { expect, onTestFinished, test } from 'vitest';
import { chooseEngine } from '../../src/experiment/engines.js';
import { workloadOf } from '../../src/experiment/scenario.js';
import { batchOf } from '../../src/runner/batch.js';
import { executeInOrder } from '../../src/runner/in-order.js';
import { Pool } from '../../src/runner/pool.js';
import { scratch } from '../support/files.js';
import { scenarioFor } from '../support/scenarios.js';

const scenario = await scenarioFor({ game: 'ants', board: { population: { ants: 9, beetles: 2 } } });

function* batches(of, count) {
  for (let index = 0; index < count; index++) {
    yield { batch: batchOf({ scenario: of, firstRun: 1 + 10 * index, runs: 10, collect: { is: 'tally' } }) };
  }
}

async function playAll(pool, of = scenario) {
  onTestFinished(() => pool.close());
  for await (const _played of executeInOrder(pool, batches(of, 20)));
}

test('an error in a worker names the scenario, the run and the cause', async () => {
  const byIndex = Array.from({ length: 200 }, (_, index) => ({
    name: 'b',
    rows: 1,
    columns: 3,
    creatures: 2,
    text: index === 36 ? 'a.?' : 'a.B',
  }));
  const broken = { ...scenario, number: 4, levels: { count: 200, byIndex } };
  await expect(playAll(new Pool(2), broken)).rejects.toThrow(/^scenario 4, run 37: .*`\?` is neither/);
});

test.each([
  [
    'exits',
    'module.exports = (batch) => (batch.firstRun === 51 ? process.exit(9) : {});',
    /scenario 1, runs 51 to 60: .*code: 9/,
  ],
  ['cannot be loaded', 'throw new Error("no such wheel");', /scenario 1, runs \d+ to \d+: no such wheel/],
])('a worker that %s ends the run and does not hang it', async (_how, code, message) => {
  await expect(playAll(new Pool(2, scratch({ 'worker.cjs': code })('worker.cjs')))).rejects.toThrow(message);
});

test('results come in order, with a bounded number of batches in flight', async () => {
  let [planned, mostAhead] = [0, 0];
  const order = [];
  const executor = {
    threads: 2,
    execute: () => new Promise((resolve) => setTimeout(resolve, (++planned * 7) % 5, {})),
  };
  for await (const { step } of executeInOrder(executor, batches(scenario, 50))) {
    mostAhead = Math.max(mostAhead, planned - order.length);
    order.push(step.batch.firstRun);
  }
  expect(order).toEqual([...batches(scenario, 50)].map(({ batch }) => batch.firstRun));
  expect(mostAhead).toBe(6);
});

test.each([
  [10, 1000, 'simd'],
  [10, 1, 'typed'],
  [200, 1000, 'typed'],
])('for Ants of side %i and %i runs, the default engine is %s', (side, runs, name) => {
  const workload = { ...workloadOf(scenario, 1), size: { rows: side, columns: side } };
  expect(chooseEngine(scenario.game, workload, runs).name).toBe(name);
});
