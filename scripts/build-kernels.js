import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

const CACHE = 'node_modules/.cache/formicary';
const PAGE_BYTES = 65536;
const { BulkMemory, BulkMemoryOpt, MutableGlobals, SIMD128, SignExt } = binaryen.Features;
const FEATURES = BulkMemory | BulkMemoryOpt | MutableGlobals | SIMD128 | SignExt;

/** Warning 112 is about vectors that cross into JavaScript, and none does. */
const FOR_GAMES = '--enable simd --debug --disableWarning 112';
/** Results depend on the shrink level: above 0, AssemblyScript takes other algorithms. */
const FOR_MATHS = '--optimizeLevel 3 --shrinkLevel 0 --noExportMemory';

/**
 * An AssemblyScript function returns one value, so these files pass several through module variables.
 * Each is written before it is read, within one call into the kernel.
 */
const SCRATCH_VARIABLE = /\$[\w/]+\/(?:crowds|rays|sight|ways)\/\w+/;

/** Compiles each src/games/<game>/kernel into dist/assets/<game>.wasm, and src/wasm/kernel into maths.wasm. */
export async function buildKernels() {
  mkdirSync('dist/assets', { recursive: true });
  for (const game of readdirSync('src/games')) {
    const entry = `src/games/${game}/kernel/index.ts`;
    if (existsSync(entry))
      await buildKernel(game, entry, async () => optimise(await compile(entry, FOR_GAMES)));
  }
  const maths = 'src/wasm/kernel/index.ts';
  await buildKernel('maths', maths, () => compile(maths, FOR_MATHS));
}

/** Compiling takes most of a build's time, so a kernel is kept under a hash of all that goes into it. */
async function buildKernel(name, entry, make) {
  const hash = createHash('sha256');
  for (const file of [import.meta.filename, 'package-lock.json', ...withImports(entry)]) {
    hash.update(readFileSync(file));
  }
  const kept = join(CACHE, `${name}-${hash.digest('hex')}.wasm`);
  if (!existsSync(kept)) {
    const partial = `${kept}.${process.pid}`;
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(partial, await make());
    renameSync(partial, kept);
  }
  copyFileSync(kept, `dist/assets/${name}.wasm`);
}

function withImports(entry) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from|import) '(\.[^']*)'/g)) {
      files.add(join(dirname(file), `${path}.ts`));
    }
  }
  return files;
}

async function compile(entry, flags) {
  const files = new Map();
  const options = `--outFile kernel.wasm --runtime stub --use abort= ${flags}`;
  const { error, stderr } = await asc.main([entry, ...options.split(' ')], {
    writeFile: (name, contents) => files.set(name, contents),
  });
  if (error) throw new Error(stderr.toString() || error.message);
  return files.get('kernel.wasm');
}

function optimise(binary) {
  const { END_OF_MEMORY } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
  const pages = Math.ceil(END_OF_MEMORY.value / PAGE_BYTES);
  const inlined = binaryen.readBinary(binary);
  inlined.setFeatures(FEATURES);
  inlined.removeExport('memory');
  inlined.setMemory(pages, pages, 'memory');

  // asc inlines only what is marked `@inline`, which Biome cannot parse. This inlines everything.
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(100_000);
  binaryen.setDebugInfo(true);
  // One pass goes only so many calls deep.
  inlined.runPasses(['inlining', 'inlining', 'remove-unused-module-elements']);

  const module = binaryen.parseText(withScratchInRegisters(inlined.emitText()));
  module.setFeatures(FEATURES);
  module.optimize();
  if (!module.validate()) throw new Error('the kernel is not valid WebAssembly');
  return module.emitBinary();
}

/**
 * V8 keeps a module variable in memory and a local in a register, and the Ants kernel takes a third longer without this.
 * Neither asc nor Binaryen has a way to turn the one into the other.
 */
function withScratchInRegisters(text) {
  const declaration = new RegExp(`\\(global (${SCRATCH_VARIABLE.source}) \\(mut (\\w+)\\)`, 'g');
  const locals = [...text.matchAll(declaration)]
    .map(([, name, type]) => `  (local ${name} ${type})\n`)
    .join('');
  if (/\(call /.test(text)) throw new Error('a function was not inlined, so it could not share its locals');
  return text
    .replaceAll(/^ \(func .*\n/gm, (heading) => heading + locals)
    .replaceAll(new RegExp(`global(\\.[gs]et ${SCRATCH_VARIABLE.source})`, 'g'), 'local$1');
}
