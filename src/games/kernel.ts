import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Starts the WebAssembly that the build made from `src/games/<game>/kernel`. */
export function loadKernel<Exports>(game: string): Exports {
  const path = createRequire(import.meta.url).resolve(`#kernels/${game}.wasm`);
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports as Exports;
}
