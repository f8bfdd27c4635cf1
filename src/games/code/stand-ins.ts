// Stand-ins for all that could tell users' code of the machine or the moment. They catch slips, and are no defence
// against code that means harm.
import node from 'node:process';
import { quoted } from '../../input/words.js';
import { portableMath } from '../../wasm/portable-math.js';
import { API, API_MODULE } from './api.js';
import type { Changes } from './globals.js';

/** What the stand-ins need of whoever runs the code. */
export interface Guard {
  random(): number;
  /** Whether so many of the innermost calls, or all if there are fewer, are in packages. */
  isCalledByPackage(depth: number): boolean;
  refuse(problem: string): never;
}

const FILES =
  "import the file instead, as in `import table from './table.json'`, or a text or CSV file as its text";
const CLOCK = 'a run must not depend on the clock, so count turns instead';
const TIMERS = 'a turn is over when its function returns, so count turns instead';
const CHANCE = 'take all chance from the world or from Math.random';
const SETTINGS = 'a run must not depend on the machine, so make it one of the rules';
const OTHERS = 'a run must not depend on the world outside, so import your data';

/** By how a name starts. The first that fits is taken. */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^process\.(exit|abort|kill)/, 'to end a run of your own game, call world.end()'],
  [/^process\.std(out|err)/, 'print with console.log'],
  [/^(Date|new Date|Intl|Temporal|perf|process\.(hrtime|uptime|cpuUsage))/, CLOCK],
  [/^(set[A-Z]|timers|queueMicrotask|process\.nextTick)/, TIMERS],
  [/^(fs|path|url|module|process\.cwd)/, FILES],
  [/^crypto/, CHANCE],
  [/^(process|os|navigator)/, SETTINGS],
];

const REFUSED_GLOBALS =
  `process performance crypto navigator fetch WebSocket EventSource localStorage sessionStorage
  setTimeout setInterval setImmediate queueMicrotask BroadcastChannel MessageChannel Temporal`.split(/\s+/);

/** Node's modules that only work things out, but for the parts named. */
const HARMLESS: Readonly<Record<string, RegExp | undefined>> = {
  assert: undefined,
  buffer: undefined,
  events: undefined,
  querystring: undefined,
  stream: undefined,
  string_decoder: undefined,
  zlib: undefined,
  crypto: /^(?!createHash$|createHmac$|hash$)/,
  path: /^(resolve|relative)$/,
  url: /^pathToFileURL$/,
  util: /^parseArgs$/,
};

export class StandIns {
  private readonly standIns = new Map<string, unknown>();
  /** Packages look at these to learn where they run, and are told the same everywhere. */
  private readonly forPackages: Readonly<Record<string, unknown>> = {
    'process.env': {},
    'process.argv': [],
    'process.stdout': { fd: 1 },
    'process.stderr': { fd: 2 },
    'process.platform': 'linux',
    'process.version': 'v20.19.0',
    'process.versions': { node: '20.19.0' },
    'os.EOL': '\n',
    'tty.isatty': () => false,
  };

  constructor(private readonly guard: Guard) {}

  /** All else that a module imports is inside its bundle. */
  readonly require = (id: string): unknown => {
    if (id === API_MODULE) return API;
    const name = id.replace(/^node:/, '');
    const real = node.getBuiltinModule(id);
    if (real === undefined) throw new Error(`cannot find ${quoted(id)} to import`);
    if (name === 'console') return console;
    const [family] = name.split('/');
    if (!Object.hasOwn(HARMLESS, family)) return this.once(name, () => this.standIn(real, name));
    const refused = HARMLESS[family];
    return refused ? this.once(`node:${name}`, () => this.standIn(real, name, refused)) : real;
  };

  /** To the globals, while the code runs. */
  changes(console: Console): Changes {
    const refused = REFUSED_GLOBALS.filter((name) => name in globalThis).map((name) => {
      const { value, get } = Object.getOwnPropertyDescriptor(globalThis, name) ?? {};
      // Node loads most of them on first use.
      return [
        name,
        lazily(name, () => this.once(name, () => this.standIn(value ?? get?.call(globalThis), name))),
      ];
    });
    return new Map<object, PropertyDescriptorMap>([
      [globalThis, { ...Object.fromEntries(refused), ...valuesOf({ console, Date: this.timelessDate() }) }],
      [Math, valuesOf({ ...portableMath(), random: () => this.guard.random() })],
      [Date, valuesOf({ now: () => this.now() })],
      [Intl, valuesOf({ DateTimeFormat: this.standIn(Intl.DateTimeFormat, 'Intl.DateTimeFormat') })],
    ]);
  }

  /** lodash and others time their own work, and for them the clock stands still. One that only passes the time on is refused. */
  private now(): number {
    return this.guard.isCalledByPackage(2) ? 0 : this.refuse('Date.now');
  }

  private timelessDate(): DateConstructor {
    return new Proxy(Date, {
      apply: () => this.refuse('Date()'),
      construct: (real, parts, kind) =>
        parts.length > 0 ? Reflect.construct(real, parts, kind) : this.refuse('new Date()'),
    });
  }

  /** It can be imported, looked at and kept. It fails once it is called, or asked for a value. */
  private standIn(real: object, name: string, refused = /(?:)/): object {
    const refuse = (): never => this.refuse(name);
    // Not an arrow, since it may be extended, or called with `new`.
    function refusal(): never {
      return refuse();
    }
    const standIn = typeof real === 'function' ? refusal : {};
    for (const key in real) {
      const part = (): unknown =>
        refused.test(key) ? this.partOf(real, key, `${name}.${key}`) : Reflect.get(real, key);
      Reflect.defineProperty(standIn, key, lazily(key, part));
    }
    return standIn;
  }

  private partOf(real: object, key: string, name: string): unknown {
    if (Object.hasOwn(this.forPackages, name)) {
      return this.guard.isCalledByPackage(1) ? this.forPackages[name] : this.refuse(name);
    }
    const value = Reflect.get(real, key);
    if (Object(value) === value) return this.once(name, () => this.standIn(value, name));
    return this.guard.isCalledByPackage(1) ? undefined : this.refuse(name);
  }

  private once(name: string, make: () => unknown): unknown {
    if (!this.standIns.has(name)) this.standIns.set(name, make());
    return this.standIns.get(name);
  }

  private refuse(name: string): never {
    const [, remedy = OTHERS] = REMEDIES.find(([start]) => start.test(name)) ?? [];
    return this.guard.refuse(`${name} cannot be used here; ${remedy}`);
  }
}

function lazily(key: string, get: () => unknown): PropertyDescriptor {
  return {
    configurable: true,
    enumerable: true,
    get,
    set(value) {
      Object.defineProperty(this, key, { value, writable: true });
    },
  };
}

function valuesOf(values: object): PropertyDescriptorMap {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value, writable: true }]));
}
