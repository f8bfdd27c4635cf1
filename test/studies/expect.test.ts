import { statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkExpectations, runExperiment } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { scratch, text } from '../support/files.js';

// Ants win about 20.4% of these.
const ANTS = { game: 'ants', runs: 1000, turns: 100, board: { population: { ants: 30, beetles: 5 } } };

async function gateOf(expectations, changes) {
  return checkExpectations(
    await runExperiment({ ...ANTS, ...changes, expect: expectations }, { out: scratch()('out') }),
  );
}

test('a gate holds only when the whole interval is inside, and changing it plays nothing again', async () => {
  const path = scratch();
  const run = (bounds) => {
    writeFileSync(path('e.json'), JSON.stringify({ ...ANTS, expect: { 'ants.win_rate': bounds } }));
    return formicary(['run', path('e.json'), '--out', path('out')]);
  };
  expect(await run({ min: 0.1, max: 0.3 })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Every expectation holds/),
  });
  const written = statSync(path('out/runs.csv')).mtimeMs;
  expect(await run({ min: 0.45 })).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/expected at least 45%: outside/),
  });
  expect(text(path('out/report.html'))).toContain('expected at least 45%: outside');
  expect(await run({ max: 0.215 })).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/too few runs to say; about [\d,]+ would do/),
  });
  expect(statSync(path('out/runs.csv')).mtimeMs).toBe(written);
});

test('the runs that it asks for are those at which the interval would clear the bound', async () => {
  const { unmet } = await gateOf(
    { 'beetles.survival_rate': { max: 0.001 } },
    { board: { population: { ants: 3 } } },
  );
  // With no survivor, the upper bound is z² / (runs + z²), which is 0.001 at 3,838 runs.
  expect(unmet).toMatchObject([{ verdict: 'too few runs', runsNeeded: 3900 }]);
});

test('a measure that is unknown does not hold', async () => {
  const { unmet } = await gateOf({ 'ants.win_share': { min: 0 } }, { turns: 1 });
  expect(unmet).toMatchObject([{ verdict: 'too few runs', runsNeeded: null }]);
});

test('every scenario is checked', async () => {
  const gate = await gateOf({ 'ants.final_mean': { max: 20 } }, { sweep: { turns: [0, 100] } });
  expect(gate).toMatchObject({ holds: false, checks: 2, unmet: [{ scenario: 1, verdict: 'outside' }] });
});

test('a species that always dies out can meet a limit on its final mean', async () => {
  const noBeetles = { board: { population: { ants: 3 } } };
  expect((await gateOf({ 'beetles.final_mean': { max: 1 } }, noBeetles)).holds).toBe(true);
  expect(
    (await gateOf({ 'beetles.final_mean': { max: 1 } }, { ...noBeetles, runs: 50 })).unmet,
  ).toMatchObject([{ runsNeeded: 390 }]);
});
