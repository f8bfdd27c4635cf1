import { readdirSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { playExperiment } from '../../src/index.js';
import { formicary, tsc } from '../support/cli.js';
import { contents, scratch, text } from '../support/files.js';

test('init writes a game that plays at once, and in which skill matters', { tags: 'long' }, async () => {
  const path = scratch();
  const { code, stdout } = await formicary(['init', 'my game'], { cwd: path() });
  expect(code).toBe(0);
  expect(stdout).toContain("formicary run 'my game/experiment.yaml' --watch");
  const { summary, measures } = await playExperiment(path('my game/experiment.yaml'), { runs: 60 });
  const wins = summary.filter(({ species }) => species === 'squirrel').map(({ win_rate }) => win_rate);
  expect(wins[0].high).toBeLessThan(wins[3].low);
  expect(measures.map(({ measure }) => measure)).toContain('close_call');
});

test('its experiment fits the schema that it names, and the compiler marks a misspelt name', async () => {
  const path = scratch();
  await formicary(['init'], { cwd: path() });
  const experiment = text(path('experiment.yaml'));
  const schema = JSON.parse(text(path(/\$schema=(.*)/.exec(experiment)[1])));
  expect(new Ajv({ strict: false }).validate(schema, parse(experiment))).toBe(true);
  writeFileSync(path('game.ts'), text(path('game.ts')).replace('rules.chase', 'rules.chace'));
  expect((await tsc(['-p', '.'], path())).stdout).toMatch(/^game.ts\(\d+,\d+\): error .*'chace'[^\n]*\n$/);
});

test('it replaces no file, and adds those that are missing', async () => {
  const mine = { 'game.ts': 'mine', 'tsconfig.json': '{}' };
  const path = scratch(mine);
  const { stdout } = await formicary(['init', path()]);
  expect(stdout).toMatch(/Kept game.ts and tsconfig.json, which were there already.\n$/);
  expect(contents(path())).toMatchObject(mine);
  expect(readdirSync(path())).toHaveLength(5);
  expect(await formicary(['init', path('game.ts')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('game.ts: is a file'),
  });
});
