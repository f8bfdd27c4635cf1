// A vector is a set of lanes: bit n says something about board n. Every rule is logic on such sets.

export const LANES: i32 = 128;
export const VECTOR: i32 = 16;

export function none(): v128 {
  return i32x4.splat(0);
}

export function all(): v128 {
  return i32x4.splat(-1);
}

export function allIf(condition: bool): v128 {
  return i32x4.splat(-(condition as i32));
}

export function both(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

export function either(a: v128, b: v128): v128 {
  return v128.or(a, b);
}

export function anyOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return either(either(a, b), either(c, d));
}

export function severalOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return either(either(both(a, b), both(c, d)), both(either(a, b), either(c, d)));
}

export function without(a: v128, b: v128): v128 {
  return v128.andnot(a, b);
}

export function differ(a: v128, b: v128): v128 {
  return v128.xor(a, b);
}

/** `yes` in the lanes of `where`, and `no` in the others. */
export function choose(where: v128, yes: v128, no: v128): v128 {
  return v128.bitselect(yes, no, where);
}

export function isEmpty(lanes: v128): bool {
  return !v128.any_true(lanes);
}

/** The low bit of a + b + c. */
export function sumOf(a: v128, b: v128, c: v128): v128 {
  return differ(differ(a, b), c);
}

/** The high bit of a + b + c. */
export function carryOf(a: v128, b: v128, c: v128): v128 {
  return choose(differ(a, b), c, a);
}

export function read(region: i32, offset: i32): v128 {
  return v128.load(region + offset);
}

export function write(region: i32, offset: i32, lanes: v128): void {
  v128.store(region + offset, lanes);
}

export function setLane(address: i32, lane: i32, isSet: bool): void {
  const byte = address + (lane >> 3);
  const bit = 1 << (lane & 7);
  store<u8>(byte, isSet ? load<u8>(byte) | bit : load<u8>(byte) & ~bit);
}

export function hasLane(address: i32, lane: i32): bool {
  return ((load<u8>(address + (lane >> 3)) as i32) & (1 << (lane & 7))) !== 0;
}
