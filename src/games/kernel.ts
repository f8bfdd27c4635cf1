/** Starts the WebAssembly that the build made from `src/games/<game>/kernel`. */
export function loadKernel<Exports>(game: string): Exports {
  // Not imported, because the games are bundled into the report's page too, where no kernel is loaded.
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const { createRequire } = process.getBuiltinModule('node:module');
  const path = createRequire(import.meta.url).resolve(`#assets/${game}.wasm`);
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports as Exports;
}
