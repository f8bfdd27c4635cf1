// Not imported, because the games are bundled into the report's page too, where no kernel is loaded.
// And taken now, because users' code, which may be the first to need a kernel, has another `process`.
const node = globalThis.process;

/** Starts the WebAssembly that the build made from a `kernel` folder: a game's, or `maths`. */
export function loadKernel<Exports>(name: string): Exports {
  const { readFileSync } = node.getBuiltinModule('node:fs');
  const { createRequire } = node.getBuiltinModule('node:module');
  const path = createRequire(import.meta.url).resolve(`#assets/${name}.wasm`);
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports as Exports;
}
