import { realpathSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Ant } from '../../src/games/ants/reference/ant.js';
import { bundleModule } from '../../src/games/code/bundle.js';
import { evaluate } from '../../src/games/code/evaluate.js';
import { Supervisor } from '../../src/games/code/supervisor.js';
import { InputError } from '../../src/input/input-error.js';
import { launch } from '../support/cli.js';
import { ROOT, scratch } from '../support/files.js';

async function bundled(files) {
  const path = scratch(files);
  return { path, ...(await bundleModule(path('game/main.ts'), 'game/main.ts')) };
}

const codeOf = async (text) => (await bundled({ 'game/main.ts': text })).code;

const PROJECT = {
  'game/main.ts': `import { Ant, View } from 'formicary';
    import { GAIN } from './constants.js';
    import twice from 'twice';
    import table from '../table.json';
    export default { Ant, sum: (view?: View): number => twice(GAIN) + table.bonus };`,
  'game/constants.ts': 'export const GAIN = 5;\n',
  'table.json': '{ "bonus": 1 }',
  'node_modules/twice/index.js': 'module.exports = (value) => 2 * value;',
};

describe('bundling', () => {
  test('takes in files and packages, and gives formicary as the running copy', async () => {
    const { code, inputs, path } = await bundled({
      ...PROJECT,
      'node_modules/formicary/index.js': 'exports.Ant = "another copy";',
      'tsconfig.json': '{ "extends": "./missing.json" }',
    });
    expect(evaluate(code).sum()).toBe(11);
    expect(evaluate(code).Ant).toBe(Ant);
    expect(inputs).toEqual(
      Object.keys(PROJECT)
        .sort()
        .map((name) => realpathSync(path(name))),
    );
  });

  test('gives the same wherever the project lies and however its text is saved', async () => {
    const { code, path } = await bundled(PROJECT);
    const saved = Buffer.from(`\ufeff${PROJECT['game/main.ts'].replaceAll('\n', '\r\n')}`, 'utf16le');
    expect((await bundled({ ...PROJECT, 'game/main.ts': saved })).code).toEqual(code);
    expect(code.bundle).not.toContain(path().split('/').at(-1));
  });

  test.each(Object.keys(PROJECT))('the digest follows %s', async (name) => {
    const edited = await bundled({ ...PROJECT, [name]: `${PROJECT[name]} ` });
    expect(edited.code.digest).not.toBe((await bundled(PROJECT)).code.digest);
  });

  test.each([
    ['\nconst a = ;', /^game\/main.ts, line 2, column 11: Unexpected token/],
    ["import './broken';", /^game\/broken.ts, line 3, column \d+: /],
    ["\nimport a from './gone'; a();", /^game\/main.ts, line 2, column 15: cannot find `.\/gone`/],
    ["import a from 'no-such-package'; a();", /line 1, column 15: cannot find `no-such-package`/],
    ["import { b } from './fine'; b();", /^game\/main.ts, line 1, column 10: "b" is not exported/],
    ["import { tune } from 'formicary'; tune();", /line 1, column 10: .*cannot import `tune` from formicary/],
    ["import * as all from 'formicary'; all.tune();", /line 1, .*cannot import `tune` from formicary/],
    ['await 1;', /line 1, column 1: .*cannot use await at the top level/],
  ])('refuses %j', async (text, message) => {
    const error = await bundled({
      'game/main.ts': text,
      'game/broken.ts': '\n\nlet let let',
      'game/fine.ts': 'export const a = 1;',
    }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('evaluating', () => {
  test('runs a module once, and never without its bundle', async () => {
    const code = await codeOf('export default {};');
    expect(evaluate(structuredClone(code))).toBe(evaluate(code));
    expect(() => evaluate({ ...code, bundle: undefined })).toThrow(/--allow-code/);
  });

  test('takes a CommonJS module', async () => {
    const path = scratch({ 'old.cjs': "module.exports = require('formicary').Ant;" });
    expect(evaluate((await bundleModule(path('old.cjs'), 'old.cjs')).code)).toBe(Ant);
  });

  test.each([
    ['type A = 1;\n\nnull.a;', /^game\/main.ts, line 3: in the top-level code: TypeError: Cannot read/],
    ['process.exit(0);', /line 1: in the top-level code: process.exit cannot be used here/],
    ["import { exit } from 'node:process'; exit();", /process.exit cannot be used here/],
    ['setInterval(() => {}, 1);', /line 1: in the top-level code: setInterval cannot be used here/],
    ['export default import.meta.url;', /no path of its own.*import your data/],
    ['class A { #a; b() { return this.#a; } } [1].map(new A().b);', /called without its object/],
    ['for (;;);', /^game\/main.ts: the top-level code did not end within 0.05 s/],
  ])('%j is bad input', async (text, message) => {
    const code = await codeOf(text);
    expect(() => evaluate(code, { turnSeconds: 0.05 })).toThrow(InputError);
    expect(() => evaluate(code, { turnSeconds: 0.05 })).toThrow(message);
  });
});

describe('a supervisor', () => {
  test("lends Math.random the run's chance", async () => {
    const code = await codeOf('const { random } = Math; export default () => [random(), Math.random()];');
    const original = Math.random;
    const supervisor = new Supervisor([code]);
    supervisor.random = () => 0.25;
    expect(supervisor.run(evaluate(code))).toEqual([0.25, 0.25]);
    expect(Math.random).toBe(original);
  });

  test('gives back process.exit and the timers, even after an error', async () => {
    const before = [process.exit, setTimeout];
    const supervisor = new Supervisor([await codeOf('')]);
    expect(() => supervisor.run(() => setTimeout(() => {}))).toThrow('setTimeout cannot be used here');
    expect([process.exit, setTimeout]).toEqual(before);
  });

  test("names the user's line and the turn, even for an error inside a package", async () => {
    const { code } = await bundled({
      'game/main.ts': "export { default } from './parts/act';",
      'game/parts/act.ts': "import fail from 'fail';\ninterface A {}\nexport default () => {\n  fail();\n};",
      'node_modules/fail/index.js': "module.exports = () => { throw new RangeError('no'); };",
    });
    const supervisor = new Supervisor([code]);
    supervisor.stage = 7;
    expect(() => supervisor.run(evaluate(code))).toThrow(
      'game/parts/act.ts, line 4: in turn 7: RangeError: no',
    );
  });

  test('limits each turn and not their sum', async () => {
    const supervisor = new Supervisor([await codeOf('')], { turnSeconds: 0.5 });
    const end = performance.now() + 800;
    const step = () => {
      if (performance.now() < end) return true;
      supervisor.stage = 9;
      for (;;);
    };
    expect(() => supervisor.repeat(step)).toThrow('game/main.ts: turn 9 did not end within 0.5 s');
  });
});

describe('in a process of its own', () => {
  async function started(module, program) {
    const path = scratch({
      'main.mjs': `import { isMainThread, Worker } from 'node:worker_threads';
        import { evaluate } from '${ROOT}/dist/src/games/code/evaluate.js';
        import { Supervisor } from '${ROOT}/dist/src/games/code/supervisor.js';
        const code = ${JSON.stringify(await codeOf(module))};
        const play = (turnSeconds) => new Supervisor([code], { turnSeconds }).run(evaluate(code));
        const spawn = () => new Worker(new URL(import.meta.url));
        ${program}`,
    });
    return launch(process.execPath, [path('main.mjs')]);
  }

  test('console prints a few lines of all threads to standard error, and one note', async () => {
    const { ended } = await started(
      'export default () => { console.table([]); for (let i = 0; i < 1e5; i++) console.log("line %d", i); };',
      'evaluate(code); if (isMainThread) [spawn(), spawn()]; else play();',
    );
    const { stdout, stderr } = await ended;
    expect(stdout).toBe('');
    expect(stderr).toContain('line 0\n');
    expect(stderr.trim().split('\n')).toHaveLength(21);
    expect(stderr.match(/only the first 20 lines/g)).toHaveLength(1);
  });

  const ENDLESS = 'export default () => { console.log("looping"); for (;;); };';

  test('a worker thread has the time limit too', async () => {
    const { ended } = await started(
      ENDLESS,
      "if (isMainThread) spawn().on('error', (error) => console.log(error.message)); else play(0.05);",
    );
    expect((await ended).stdout).toContain('the setup did not end within 0.05 s');
  });

  test.each([
    ['the main thread', "process.on('SIGINT', () => process.exit(42)); play(1000);"],
    [
      'a worker thread',
      `if (!isMainThread) play(1000);
       const worker = spawn();
       process.on('SIGINT', () => worker.terminate().then(() => process.exit(42)));`,
    ],
  ])('Ctrl-C is heard while %s loops', async (_, program) => {
    const { child, ended } = await started(ENDLESS, program);
    child.stderr.once('data', () => child.kill('SIGINT'));
    expect((await ended).code).toBe(42);
  });
});
