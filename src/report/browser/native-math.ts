// Stands in for wasm/portable-math.ts in the page's script, which loads no kernel and writes no file.

export function portableMath(): Math {
  return Math;
}

export function withPortableMath<Result>(work: () => Result): Result {
  return work();
}
