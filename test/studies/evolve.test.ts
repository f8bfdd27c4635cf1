import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lengthOf } from '../../src/games/breeder.js';
import { darwin } from '../../src/games/darwin/index.js';
import { replayRun } from '../../src/jobs/replay.js';
import { evolve } from '../../src/jobs/tune-levels-evolve.js';
import { checkBatch } from '../../src/queue/check-batch.js';
import { batchOf } from '../../src/runner/batch.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { evolveStudy } from '../../src/studies/evolve/evolve.js';
import { planEvolution } from '../../src/studies/evolve/plan.js';
import { gainOf } from '../../src/studies/evolve/scores.js';
import { evolveWording } from '../../src/wording/evolve.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { REDIS_SERVER, startRedis, startWorker } from '../support/redis.js';
import { said } from '../support/wording.js';

const HUNTER = join(ROOT, 'experiments/species/hunter.txt');
const SMALL = { rows: 8, columns: 8, population: 4, turns: 60, games: 2000, workers: 1 };

/** Runs the study in this thread, with every batch checked as a queue's worker would, and keeps the tasks. */
async function run(against, settings) {
  const { plan } = planEvolution(darwin, against, { ...SMALL, ...settings }, () => {});
  const tasks = [];
  const runner = {
    runs: 0,
    write() {},
    async play({ count, task }) {
      return Array.from({ length: count }, (_, index) => {
        const batch = batchOf(task(index));
        tasks.push(batch);
        runner.runs += batch.runs;
        return playBatch(index === 0 ? checkBatch(batch, { allowCode: false }) : batch).tally;
      });
    },
  };
  return { ...(await evolveStudy(darwin, plan, { files: [], listings: [] }).run(runner)), tasks };
}

describe('evolve', () => {
  test('gives the same bytes on any workers and after any stop, and replays its test', async () => {
    const at = scratch();
    const options = { ...SMALL, start: HUNTER };
    const result = await evolve(['rover', 'trap'], { ...options, out: at('whole') });
    await inFits(
      (stop) => evolve(['trap', 'rover'], { ...options, ...stop, workers: 2, out: at('fits') }),
      2,
    );
    expect(differences(at('whole'), at('fits'))).toEqual([]);
    expect(text(at('whole/best.txt'))).toBe(result.program);

    const games = rows(at('whole/runs.csv'));
    const scoreIn = (scenario) => {
      const own = games.filter((game) => game.scenario === String(scenario));
      return (
        own.reduce((sum, game) => sum + ({ [game.species]: 1, '': 0.5 }[game.winner] ?? 0), 0) / own.length
      );
    };
    const [rover, trap] = rows(at('whole/opponents.csv'));
    expect([rover.opponent, trap.opponent]).toEqual(['rover', 'trap']);
    expect(Number(trap.score)).toBeCloseTo(scoreIn(2));
    expect(Number(trap.start_score)).toBeCloseTo(scoreIn(4));
    expect(Number(rover.gain)).toBeCloseTo(scoreIn(1) - scoreIn(3));
    const [best, start] = [
      await replayRun(at('whole'), 3, { scenario: 2 }),
      await replayRun(at('whole'), 3, { scenario: 4 }),
    ];
    expect(start.replay.board).toEqual(best.replay.board);
  });

  test.skipIf(!REDIS_SERVER)('gives the same bytes through a queue', async () => {
    const at = scratch();
    const redis = await startRedis();
    await startWorker(redis);
    await evolve(['rover'], { ...SMALL, games: 200, out: at('here') });
    await evolve(['rover'], { ...SMALL, games: 200, out: at('queue'), queue: redis.url });
    expect(differences(at('here'), at('queue'))).toEqual([]);
  });

  test('tests on boards that the search never saw, within its budget and its lines', async () => {
    const { tasks, games, program, generations } = await run(['rover', 'trap'], { lines: 12 });
    const seedsOf = (is) =>
      tasks.filter(({ collect }) => collect.is === is).map(({ scenario }) => scenario.seed);
    expect(seedsOf('duels')).toHaveLength(2);
    expect(seedsOf('leads').filter((seed) => seedsOf('duels').includes(seed))).toEqual([]);
    expect(Math.abs(games / SMALL.games - 1)).toBeLessThan(0.1);
    expect(lengthOf(program)).toBeLessThanOrEqual(12);
    for (const { score } of generations) expect(score.low).toBeLessThan(score.high);
  });

  test('improves a weak start, and says that the gain is real', async () => {
    const result = await run(['rover'], { start: 'hopper' });
    expect(result.verdict).toBe('better');
    expect(said(evolveWording(result))).toMatch(/^best.txt is better.*gain of \d/);
  });

  test('says so when a start cut down to the limit is worse', async () => {
    const result = await run(['hopper'], { start: HUNTER, lines: 2 });
    expect(result).toMatchObject({ lines: 2, verdict: 'worse' });
    expect(said(evolveWording(result))).toMatch(/^Keep your/);
  });

  test('names an opponent that it does not beat, however well it does on the whole', async () => {
    const result = await run(['food', 'rover'], { start: 'trap', lines: 4 });
    const against = (...scores) => {
      const opponents = result.opponents.map((matchup, index) => {
        const value = scores[index];
        return { ...matchup, score: { value, low: value - 0.03, high: value + 0.03 } };
      });
      return said(evolveWording({ ...result, verdict: undefined, opponents })).split('\n')[0];
    };
    expect(against(0.92, 0.49)).toMatch(/not beat rover\b.*\b49\b/);
    expect(against(0.92, 0.52)).toMatch(/not clearly beat rover\b/);
    expect(against(0.92, 0.54)).toMatch(/beats food and rover\b.*\b54\b/);
  });

  test('hands back the start when no program can do better', async () => {
    const result = await run(['rover'], { start: 'food', turns: 0 });
    expect(result).toMatchObject({ program: '0: left\n1: go 0\n', verdict: 'unchanged', gain: { value: 0 } });
  });

  test('meets all of a class of 400 within its budget, one of them called best', async () => {
    const names = ['best', ...Array.from({ length: 399 }, (_, index) => `student${index}`)];
    const against = names.map((name) => ({ name, text: text(HUNTER) }));
    const { opponents, games } = await run(against, { games: 3000, turns: 10 });
    expect(opponents).toHaveLength(400);
    expect(Math.abs(games / 3000 - 1)).toBeLessThan(0.1);
    await expect(run(against, { games: 1000 })).rejects.toThrow('1,000 games are too few for 400 opponents');
  });

  test('never replaces its start or an opponent', async () => {
    const at = scratch();
    const options = { ...SMALL, games: 100, out: at('out'), overwrite: true };
    const { program } = await evolve(['rover'], options);
    const best = at('out/best.txt');
    await expect(evolve(['rover'], { ...options, start: best })).rejects.toThrow('is an input');
    await expect(evolve([best], options)).rejects.toThrow('is an input');
    expect(text(best)).toBe(program);
  });

  test('takes several opponents after --against, and prints JSON', async () => {
    const at = scratch();
    const args = ['evolve', '--against', 'rover', HUNTER, '--games', 200, '--workers', 1, '--json'];
    const { opponents, program } = JSON.parse((await formicary([...args, '--out', at('out')])).stdout);
    expect(opponents.map(({ opponent }) => opponent)).toEqual(['hunter', 'rover']);
    expect(text(at('out/report.html'))).toContain(`<pre>${program}</pre>`);
  });
});

test('a gain is paired: it is clear where two scores overlap, and never from one board', () => {
  const start = Array.from({ length: 2000 }, (_, game) => (game % 4 < 2 ? 2 : 0));
  const better = start.map((points, game) => (game % 100 === 2 ? 2 : points));
  expect(gainOf(better, start).value).toBeCloseTo(0.01);
  expect(gainOf(better, start).low).toBeGreaterThan(0);
  expect(gainOf([2, 2], [0, 0]).low).toBeLessThan(0);
});
