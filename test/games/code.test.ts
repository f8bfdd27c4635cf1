import { realpathSync } from 'node:fs';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { Ant } from '../../src/games/ants/reference/ant.js';
import { bundleModule } from '../../src/games/code/bundle.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { InputError } from '../../src/input/input-error.js';
import { ROOT, scratch } from '../support/files.js';

async function bundled(files) {
  const path = scratch(files);
  return { path, ...(await bundleModule(path('game/main.ts'), 'game/main.ts')) };
}

const codeOf = async (text) => (await bundled({ 'game/main.ts': text })).code;

const evaluate = (code) => new ModuleSupervisor().load(code);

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

describe('what lies beside the sources', () => {
  const FILES = {
    'game/main.ts':
      "import './register.js'; import { list } from './list.js'; import old from './old.cjs'; export default [list, old];",
    'game/register.ts': "import { list } from './list.js'; list.push('registered');",
    'game/list.ts': 'export const list: string[] = [];',
    'game/old.cjs': "exports.__esModule = true; exports.default = 'old';",
  };

  test.each([
    { 'package.json': '{ "sideEffects": false }' },
    { 'game/package.json': '{ "type": "module" }' },
    { 'game/package.json': '{ "type": "commonjs" }' },
    { 'game/list.js': "export const list = ['stale'];" },
  ])('%j changes nothing', async (beside) => {
    const { code } = await bundled({ ...FILES, ...beside });
    expect(code).toEqual((await bundled(FILES)).code);
    expect(evaluate(code)).toEqual([['registered'], 'old']);
  });

  test("a package's own package.json is in the digest", async () => {
    const digestWith = async (text) =>
      (await bundled({ ...PROJECT, 'node_modules/twice/package.json': text })).code.digest;
    expect(await digestWith('{}')).not.toBe(await digestWith('{ "sideEffects": false }'));
  });
});

describe('a bundle', () => {
  test('has text and CSV files as their text, however they were saved', async () => {
    const { code } = await bundled({
      'game/main.ts': "import a from './a.txt'; import b from './b.CSV'; export default [a, b];",
      'game/a.txt': 'é ** 2\n',
      'game/b.CSV': '\ufeffname;odds\r\nant;0,5\r\n',
    });
    expect(evaluate(code)).toEqual(['é ** 2\n', 'name;odds\nant;0,5\n']);
    const latin = { 'game/main.ts': "export { default } from './a.txt';", 'game/a.txt': Buffer.from([0xe9]) };
    await expect(bundled(latin)).rejects.toThrow('a.txt: is not UTF-8 text');
  });

  test('keeps the names of classes, and has no syntax that Node 20 lacks', async () => {
    const { code } = await bundled({
      'game/main.ts': `import { Unit as Other } from './other.js';
        class Unit {}
        function scoped() { using nothing = null; return nothing; }
        export default [Unit.name, Other.name, scoped()];`,
      'game/other.ts': 'export class Unit {}',
    });
    expect(evaluate(code)).toEqual(['Unit', 'Unit', null]);
    expect(code.bundle).not.toMatch(/using nothing/);
  });

  test('runs CommonJS as loosely as Node does, and all else strictly', async () => {
    const { code } = await bundled({
      'game/main.ts': "import old from './old.js'; export default [old, (function () { return this; })()];",
      'game/old.js': `#!/usr/bin/env node
        total = require('./strict.js').isStrict + 010;
        with (Math) exports.value = max(total, 2 ** 2);
        this.fail = () => null.a;`,
      'game/strict.js': "'use strict'; exports.isStrict = (function () { return !this; })();",
    });
    const supervisor = new ModuleSupervisor();
    const [old, self] = supervisor.load(code);
    expect([old.value, self]).toEqual([9, undefined]);
    expect(() => supervisor.run(old.fail)).toThrow('game/old.js, line 4: ');
  });

  test('names a native addon as the trouble', async () => {
    const { code } = await bundled({
      'game/main.ts': "import './fast.node';",
      'game/fast.node': Buffer.from([0x7f, 0xff]),
    });
    expect(() => evaluate(code)).toThrow(/fast.node.*a native addon cannot be imported/);
  });

  test.each([
    ['return 2 ** 3 ** 2', 512],
    ['return (-2) ** /* ** */ (1 + 1)', 4],
    ['return 2n ** 64n', 2n ** 64n],
    ['let x = 3; return [(x **= 2), x]', [9, 9]],
    ['const a = [2, 3]; let i = 0; a[i++]! **= 3; return [a, i]', [[8, 3], 1]],
    ['const a = { b: { c: 2 } }; const set = () => (a.b.c = 5); return (a.b as any)\n.c **=\nset()', 32],
    ['return new (class { #x = 3; y = (this.#x **= 2) })().y', 9],
    ['enum Size { Big = 2 ** 4 } return Size.Big', 16],
  ])('works out %j', async (body, value) => {
    const code = await codeOf(`export default (() => { ${body} })();`);
    expect(evaluate(code)).toEqual(value);
    expect(code.bundle.split('\n').slice(0, -1).join()).not.toContain('**');
  });
});

describe('loading', () => {
  test('runs a module once for each supervisor, and never without its bundle', async () => {
    const code = await codeOf('export default {};');
    const supervisor = new ModuleSupervisor();
    expect(supervisor.load(structuredClone(code))).toBe(supervisor.load(code));
    expect(evaluate(code)).not.toBe(supervisor.load(code));
    expect(() => evaluate({ ...code, bundle: undefined })).toThrow(/--allow-code/);
  });

  test('takes a CommonJS module', async () => {
    const path = scratch({ 'old.cjs': "module.exports = require('formicary').Ant;" });
    expect(evaluate((await bundleModule(path('old.cjs'), 'old.cjs')).code)).toBe(Ant);
  });

  test.each([
    ['type A = 1;\n\nnull.a;', /^game\/main.ts, line 3: in the top-level code: TypeError: Cannot read/],
    ['const a = 2 **\n2;\nnull.a;', /^game\/main.ts, line 3: /],
    ['process.exit(0);', /line 1: in the top-level code: process.exit cannot be used here/],
    ["import { exit } from 'node:process'; exit();", /process.exit cannot be used here/],
    ['setInterval(() => {}, 1);', /line 1: in the top-level code: setInterval cannot be used here/],
    ['export default import.meta.url;', /no path of its own.*import your data/],
    ['class A { #a; b() { return this.#a; } } [1].map(new A().b);', /called without its object/],
    ["let a;\nimport('formicary').then(() => { a = 1; });", /line 2: .*cannot be async/],
    ['async function main() { throw 1; }\nmain();', /line 1: .*cannot be async/],
  ])('%j is bad input', async (text, message) => {
    const code = await codeOf(text);
    expect(() => evaluate(code)).toThrow(InputError);
    expect(() => evaluate(code)).toThrow(message);
  });
});

describe('the world outside', () => {
  test.each([
    ["import { readFileSync } from 'fs'", "readFileSync('x')", /fs.readFileSync .*import the file/],
    ["import fs from 'node:fs'", "fs.promises.readFile('x')", /fs.promises.readFile .*import the file/],
    ["import { resolve } from 'node:path'", "resolve('x')", /path.resolve cannot/],
    ["import { createRequire } from 'node:module'", "createRequire('/')", /module.createRequire cannot/],
    ["import { execSync } from 'node:child_process'", 'execSync()', /child_process.execSync cannot/],
    ["import { Socket } from 'node:net'", 'new Socket()', /net.Socket cannot/],
    ["import { threadId } from 'node:worker_threads'", 'threadId', /worker_threads.threadId cannot/],
    ["import { cpus } from 'node:os'", 'cpus()', /os.cpus .*one of the rules/],
    ["import { setTimeout as wait } from 'node:timers'", 'wait(() => {})', /timers.setTimeout .*count turns/],
    ["import { randomInt } from 'node:crypto'", 'randomInt(6)', /crypto.randomInt .*chance from the world/],
    ["import { performance } from 'node:perf_hooks'", 'performance.now()', /performance.now .*clock/],
    ["import { env } from 'node:process'", 'env.ODDS', /process.env .*one of the rules/],
    ['', 'globalThis.process.env.ODDS', /process.env cannot/],
    ['', "process.getBuiltinModule('fs')", /process.getBuiltinModule cannot/],
    ['', 'process.hrtime.bigint()', /process.hrtime.bigint .*clock/],
    ['', 'fetch()', /fetch cannot/],
    ['', 'crypto.randomUUID()', /crypto.randomUUID cannot/],
    ['', 'performance.now()', /performance.now .*clock/],
    ['', 'Date.now()', /Date.now .*clock/],
    ['', 'new Date()', /new Date\(\) .*clock/],
    ['', "Function('return Date()')()", /Date\(\) .*clock/],
    ['', 'queueMicrotask(() => {})', /queueMicrotask cannot/],
  ])('%s; %s fails where it is used, even if that is caught', async (imports, use, message) => {
    const code = await codeOf(
      `${imports};\nexport default () => {\n  try { return ${use}; } catch { return 0.5; }\n};`,
    );
    const supervisor = new ModuleSupervisor();
    const play = supervisor.load(code);
    expect(() => supervisor.run(play)).toThrow('game/main.ts, line 3: ');
    expect(() => supervisor.run(play)).toThrow(message);
  });

  test('is not needed for what only works things out', async () => {
    const code =
      await codeOf(`import assert from 'node:assert/strict'; import { createHash } from 'node:crypto';
      import { join } from 'node:path'; import { format } from 'node:util';
      assert.ok(new Date(0) instanceof Date);
      export default [createHash('md5').digest('hex').length, join('a', 'b'), format('%d', 1), structuredClone([1])];`);
    expect(evaluate(code)).toEqual([32, 'a/b', '1', [1]]);
  });

  test('may be mentioned by packages, to which the environment is empty', async () => {
    const { code } = await bundled({
      'game/main.ts': `import seedrandom from '${ROOT}/node_modules/seedrandom'; import facts from 'nosy';
        export default { ...facts, drawn: seedrandom('a')(), now: () => facts.now() };`,
      'node_modules/nosy/index.js': `const { env } = process, started = Date.now(), fs = require('fs'), done = Promise.resolve();
        class Reader extends fs.ReadStream {}
        require('util').promisify(fs.readFile);
        let hasCrypto = true;
        try { require('crypto').randomBytes(1); } catch { hasCrypto = false; }
        module.exports = { path: [process.env.PATH, env.PATH], hasCrypto, started, now: () => Date.now() };`,
    });
    const supervisor = new ModuleSupervisor();
    const { now, ...facts } = supervisor.load(code);
    expect(facts).toEqual({
      path: [undefined, undefined],
      hasCrypto: false,
      started: 0,
      drawn: seedrandom('a')(),
    });
    expect(() => supervisor.run(now)).toThrow('Date.now cannot be used here');
  });
});

describe('a supervisor', () => {
  async function loaded(text, log) {
    const supervisor = new ModuleSupervisor(log);
    const play = supervisor.load(await codeOf(text));
    return Object.assign(() => supervisor.run(play), { supervisor });
  }

  test("lends Math.random the run's chance", async () => {
    const original = Math.random;
    const play = await loaded('const { random } = Math; export default () => [random(), Math.random()];');
    play.supervisor.random = () => 0.25;
    expect(play()).toEqual([0.25, 0.25]);
    expect(Math.random).toBe(original);
  });

  test('gives back process.exit and the timers, even after an error', async () => {
    const before = [process.exit, setTimeout];
    expect(await loaded('export default () => setTimeout(() => {});')).toThrow(
      'setTimeout cannot be used here',
    );
    expect([process.exit, setTimeout]).toEqual(before);
  });

  test('keeps what its code puts on shared objects from all other code', async () => {
    const text = `import { Ant } from 'formicary';
      export default () => [globalThis, Math, Array.prototype, Ant.prototype].map((it) => (it.breed = (+it.breed || 0) + 1));`;
    const [first, second, { breed }] = [await loaded(text), await loaded(text), Ant.prototype];
    expect([first(), first(), second()].map(String)).toEqual(['1,1,1,1', '2,2,2,2', '1,1,1,1']);
    expect([globalThis.breed, [].breed, Ant.prototype.breed]).toEqual([undefined, undefined, breed]);
  });

  test("names the user's line and the turn, even for an error inside a package", async () => {
    const { code } = await bundled({
      'game/main.ts': "export { default } from './parts/act';",
      'game/parts/act.ts': "import fail from 'fail';\ninterface A {}\nexport default () => {\n  fail();\n};",
      'node_modules/fail/index.js': "module.exports = () => { throw new RangeError('no'); };",
    });
    const supervisor = new ModuleSupervisor();
    const act = supervisor.load(code);
    expect(() => supervisor.run(() => act(supervisor.enter(7)))).toThrow(
      'game/parts/act.ts, line 4: in turn 7: RangeError: no',
    );
  });

  test('hands over what the code prints, line by line, until no more is wanted', async () => {
    const lines = [];
    const play = await loaded(
      'export default () => { console.log("a\\nb"); for (const n of [1, 2]) console.warn("%d", n); };',
      (line) => lines.push(line) < 3,
    );
    play();
    expect(lines).toEqual(['a', 'b', '1']);
  });
});
