import { InputError } from '../../../input/input-error.js';
import { listed, visible } from '../../../input/words.js';
import { NOBODY } from '../../../stats/outcomes.js';
import type { Code, Supervisor } from '../../game.js';
import { shown } from '../../misuse.js';
import { isCreature } from '../group.js';
import type { Position } from '../position.js';
import { checksumOf } from './checksum.js';
import { keyOf, textOf } from './options.js';
import type { Decision, Player } from './player.js';

type PlayerClass = new () => { choose(choice: object): unknown };

const OPTIONS_SHOWN = 8;

/** Throws `InputError` unless the module's default export is a class that can choose. */
export function playerClassOf(code: Code, supervisor: Supervisor): PlayerClass {
  const kind = supervisor.apart(code, () => supervisor.load(code));
  const hasChoose =
    typeof kind === 'function' &&
    kind.prototype &&
    (kind.prototype.choose || /\bchoose\s*=/.test(String(kind)));
  if (hasChoose) return kind as PlayerClass;
  throw new InputError('its default export must be a class with a method `choose`', {
    file: code.file,
    hint: 'Write: export default class { choose({ options }) { return options[0]; } }',
  });
}

/** A user's module as a player. */
export class OwnPlayer implements Player {
  private readonly kind: PlayerClass;
  private instance: InstanceType<PlayerClass> | undefined;

  /** `checksChanges` makes it check at every call that the world is left as it was, which is slow. */
  constructor(
    private readonly code: Code,
    private readonly supervisor: Supervisor,
    private readonly checksChanges: boolean,
  ) {
    this.kind = playerClassOf(code, supervisor);
  }

  choose(decision: Decision): number {
    const { position, options } = decision;
    const before = this.checksChanges && checksumOf(position, options);
    const answer = this.ask(decision);
    if (this.checksChanges && checksumOf(position, options) !== before) this.refuseChange(decision);
    return this.indexOf(answer, options, 'chose');
  }

  private ask(decision: Decision): unknown {
    const { position, side, options, name, chance } = decision;
    const { run } = position;
    const { groups } = run.population;
    const { supervisor } = this;
    let mayLook = true;
    const after = (
      option: unknown,
      look: (copy: unknown, winner: string | undefined) => unknown,
    ): unknown => {
      if (!mayLook)
        throw new Error('after can be called only during its own choice, and not from within itself');
      if (typeof look !== 'function')
        throw new Error('after needs an option, and a function to call with the copy');
      mayLook = false;
      const copy = decision.tryOption(this.indexOf(option, options, 'gave after'), false);
      const result = look(copy.world, copy.winner === NOBODY ? undefined : groups[copy.winner].species);
      if (
        typeof result === 'object' &&
        result !== null &&
        (result === copy.world || result === copy.world.state || isCreature(result))
      )
        throw new Error(
          'the next call of after reuses the copy, so return what you read from it, and no part of it',
        );
      mayLook = true;
      return result;
    };
    supervisor.enter(
      `${visible(this.code.file)}'s choice in ${run.turn > 0 ? `turn ${run.turn}` : 'the setup'}`,
    );
    run.chance.swap(chance);
    const choice = { world: position.world, side: groups[side].species, options: [...options], name, after };
    const answer = supervisor.apart(this.code, () => {
      this.instance ??= new this.kind();
      return this.instance.choose(choice);
    });
    run.chance.swap(chance);
    mayLook = false;
    return answer;
  }

  /** An option that equals one of them will do. */
  private indexOf(answer: unknown, options: readonly unknown[], verb: string): number {
    const index = options.indexOf(answer);
    if (index >= 0) return index;
    const key = typeof answer === 'object' && !(answer instanceof Promise) ? keyOf(answer) : undefined;
    const equal = options.findIndex((option) => keyOf(option) === key);
    if (equal >= 0) return equal;
    const texts = options
      .slice(0, OPTIONS_SHOWN)
      .map((option) => visible(textOf(option, ({ species }) => `one of the ${species}`)));
    const offered = options.length > OPTIONS_SHOWN ? `${texts.join(', ')}…` : listed(texts, 'and');
    throw new Error(`it ${verb} ${shown(answer)}, which is not one of its options: ${offered}`);
  }

  /** The run is lost anyway. So the world is frozen and the player asked again, which shows the line of an assignment. */
  private refuseChange(decision: Decision): never {
    const problem =
      'it changed the world, which a player may only read; to see what an option does, use `after`';
    freeze(decision.position, decision.options);
    try {
      this.ask(decision);
    } catch (error) {
      if (error instanceof TypeError) throw Object.assign(error, { name: 'Error', message: problem });
    }
    throw new Error(problem);
  }
}

function freeze({ run, world }: Position, options: readonly unknown[]): void {
  const parts = new Set<unknown>([
    world,
    run.layers,
    options,
    ...run.population.groups.flatMap(({ members }) => members),
  ]);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) continue;
    for (const inner of Object.values(Object.freeze(part))) parts.add(inner);
  }
}
