// Slips in a user's class that would leave the built-in behaviour in place, or break it, without a word.
import { InputError } from '../../input/input-error.js';
import { likelyMeant } from '../../input/spelling.js';
import { listed, quoted } from '../../input/words.js';
import type { Code } from '../game.js';
import { type Creature, type CreatureClass, newborn } from './reference/creature.js';
import { COURSE_RULES } from './rules.js';

const DECISIONS = ['move', 'breed', 'starve'];
/** The game keeps a beetle's hunger through these. */
const BOOKKEEPING = ['eat', 'turnsSinceMeal'];

/** Throws `InputError`. It calls the class's constructor, since a field may hold a function too. */
export function checkMethods(
  kind: CreatureClass<Creature>,
  base: CreatureClass<Creature>,
  { file, bundle = '' }: Code,
): void {
  const methods = functionsOf(newborn(kind, COURSE_RULES, 0), base.prototype);
  const decisions = DECISIONS.filter((name) => name in base.prototype);
  const decides = decisions.some((name) => methods.has(name));
  // Its last line is the source map.
  const words = bundle.slice(0, bundle.lastIndexOf('\n')).split(/[^\w$]+/);
  const refuse = (problem: string): never => {
    throw new InputError(problem, { file });
  };

  for (const name of functionsOf(kind, base).keys()) {
    if (!decisions.includes(name) || methods.has(name)) continue;
    refuse(`its method ${quoted(name)} is static, so no creature uses it; take \`static\` away`);
  }
  for (const [name, source] of methods) {
    if (name in base.prototype) {
      if (!BOOKKEEPING.includes(name) || source.includes(`super.${name}`)) continue;
      refuse(
        `its ${quoted(name)} replaces the one by which hunger is counted; call super.${name}(turn) in it, or rename it`,
      );
    }
    // A helper is told from a misnamed decision by being used.
    if (words.indexOf(name) !== words.lastIndexOf(name)) continue;
    const meant =
      likelyMeant(name, DECISIONS) ?? DECISIONS.find((decision) => name.toLowerCase().endsWith(decision));
    if (decides && (!meant || methods.has(meant))) continue;
    const advice = !meant
      ? `the game calls only ${listed(decisions.map(quoted), 'and')}`
      : decisions.includes(meant)
        ? `did you mean ${quoted(meant)}?`
        : 'only beetles starve';
    refuse(`its method ${quoted(name)} is never called; ${advice}`);
  }
}

/** The source of each function that an object has or inherits, short of `base`. */
function functionsOf(object: object, base: object): Map<string, string> {
  const found = new Map<string, string>();
  for (let layer = object; layer && layer !== base; layer = Object.getPrototypeOf(layer)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(layer))) {
      if (typeof value === 'function' && name !== 'constructor' && !found.has(name))
        found.set(name, String(value));
    }
  }
  return found;
}
