import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

const PAGE_BYTES = 65536;

/** Compiles each src/games/<game>/kernel into dist/kernels/<game>.wasm. */
export async function buildKernels() {
  mkdirSync('dist/kernels', { recursive: true });
  for (const game of readdirSync('src/games')) {
    const entry = `src/games/${game}/kernel/index.ts`;
    if (existsSync(entry)) writeFileSync(`dist/kernels/${game}.wasm`, finish(await compile(entry)));
  }
}

async function compile(entry) {
  let binary;
  const { error, stderr } = await asc.main(
    [
      entry,
      '--outFile',
      'kernel.wasm',
      '--runtime',
      'stub',
      '--enable',
      'simd',
      '--use',
      'abort=',
      '--debug',
      '--disableWarning',
      '112',
    ],
    {
      writeFile: (_name, contents) => {
        binary = contents;
      },
    },
  );
  if (error) throw new Error(stderr.toString() || error.message);
  return binary;
}

/**
 * Inlines the kernel's many small functions, which asc does only for those marked `@inline`,
 * a syntax that Biome cannot parse. Then gives it all the memory that its layout asks for.
 */
function finish(binary) {
  const { END_OF_MEMORY } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
  const pages = Math.ceil(END_OF_MEMORY.value / PAGE_BYTES);
  const module = binaryen.readBinary(binary);
  module.setFeatures(
    binaryen.Features.SIMD128 |
      binaryen.Features.BulkMemory |
      binaryen.Features.BulkMemoryOpt |
      binaryen.Features.SignExt |
      binaryen.Features.MutableGlobals,
  );
  module.removeExport('memory');
  module.setMemory(pages, pages, 'memory');
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(400);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  binaryen.setDebugInfo(true);
  module.optimize();
  module.optimize();
  if (!module.validate()) throw new Error('the kernel is not valid WebAssembly');
  return module.emitBinary();
}
