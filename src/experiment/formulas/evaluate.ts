import type { Outcomes } from '../../stats/outcomes.js';
import { UNKNOWN, type Value } from './facts.js';
import { ARITHMETIC, EQUALITIES, FUNCTIONS, finite, ORDERINGS } from './operations.js';
import type { Tree } from './parse.js';

interface Run {
  readonly outcomes: Outcomes;
  slot: number;
  /** Logic has needed an unknown condition, which makes the whole expression unknown. */
  isUnknown: boolean;
}

type Evaluator = (run: Run) => Value;

/** The types have been checked, so each is given what it takes. */
const OPERATIONS = { ...ARITHMETIC, ...ORDERINGS, ...EQUALITIES, ...FUNCTIONS } as Record<
  string,
  (...values: Value[]) => Value
>;

/** Returns a function that gives an expression's value in each run, by slot. */
export function evaluatorOf(tree: Tree): (outcomes: Outcomes) => Float64Array {
  const evaluate = compiled(tree);
  return (outcomes) => {
    const values = new Float64Array(outcomes.runs);
    for (const run = { outcomes, slot: 0, isUnknown: false }; run.slot < values.length; run.slot++) {
      run.isUnknown = false;
      const value = evaluate(run);
      values[run.slot] = run.isUnknown ? UNKNOWN : finite(Number(value));
    }
    return values;
  };
}

function compiled(tree: Tree): Evaluator {
  if (tree.is === 'operand') {
    const { valueIn } = tree.operand;
    return ({ outcomes, slot }) => valueIn(outcomes, slot);
  }
  const parts = tree.parts.map(compiled);
  const [first, second, third] = parts;
  switch (tree.is) {
    case 'and':
      return (run) => holds(first, run) && holds(second, run);
    case 'or':
      return (run) => holds(first, run) || holds(second, run);
    case 'not':
      return (run) => !holds(first, run);
    case 'if':
      return (run) => (holds(first, run) ? second(run) : third(run));
    case 'comparison':
      return chain(tree.signs, parts);
    case 'operation': {
      const operation = OPERATIONS[tree.name];
      if (!second) return (run) => operation(first(run));
      // Only `min` and `max` take more than two.
      return parts.reduce((left, right) => (run) => operation(left(run), right(run)));
    }
  }
}

function holds(condition: Evaluator, run: Run): boolean {
  const value = condition(run);
  if (typeof value !== 'boolean') run.isUnknown = true;
  return value === true;
}

function chain(signs: readonly string[], [first, ...rest]: readonly Evaluator[]): Evaluator {
  const comparisons = signs.map((sign) => OPERATIONS[sign]);
  return (run) => {
    let left = first(run);
    for (let index = 0; index < rest.length; index++) {
      const right = rest[index](run);
      if (!comparisons[index](left, right)) return false;
      left = right;
    }
    return true;
  };
}
