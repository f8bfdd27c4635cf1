// jstat, made to give the same bits on every machine.
import jStat from 'jstat';
import { withPortableMath } from '../wasm/portable-math.js';

/** jstat's quantile goes wrong far above this, where the true one no longer moves. */
const MAX_DEGREES_OF_FREEDOM = 1e7;

export const NORMAL = {
  quantile: (probability: number): number => withPortableMath(() => jStat.normal.inv(probability, 0, 1)),
  cdf: (z: number): number => withPortableMath(() => jStat.normal.cdf(z, 0, 1)),
};

export const STUDENT = {
  quantile: (probability: number, degreesOfFreedom: number): number =>
    withPortableMath(() =>
      jStat.studentt.inv(probability, Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM)),
    ),
  cdf: (t: number, degreesOfFreedom: number): number =>
    withPortableMath(() => jStat.studentt.cdf(t, Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM))),
};
