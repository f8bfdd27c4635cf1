/**
 * `{ ...base, ...more }`, for an object that is made for every scenario or batch. Where a spread gains a key, V8 gives
 * each copy a new hidden class. That takes ten times as long, and slows all the code that reads it.
 */
export function merged<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}
