import { fixedLayers } from '../layers.js';
import type { Run } from '../run.js';

/** While a user's code runs, the global one is a stand-in. */
const clock = performance;

/** Fewer numbers than this are copied sooner than the clock is read. */
const LEAST_TO_TIME = 4096;
/** Writes are logged once copying has taken this share of a turn's playouts. */
const COSTLY_SHARE = 0.8;
const LEAST_PLAYOUTS = 4;

/**
 * The layers of the world that playouts use. They are put back by copying them whole, until that is found to take nearly
 * all the time, as on a large map. From then on writes are logged and undone, at the price of much slower reads.
 * The results are the same either way.
 */
export class LayerCopies {
  private readonly copies: number[][];
  private readonly isLarge: boolean;
  /** By layer. */
  private readonly saved: number[][];
  /** By layer: the squares written since it was put back. */
  private logs: number[][] | undefined;
  private restores = 0;
  private firstRestore = 0;
  private copying = 0;

  constructor(private readonly run: Run) {
    this.copies = Object.values(run.layers);
    this.saved = this.copies.map(() => []);
    this.isLarge = this.copies.length * run.grid.squares >= LEAST_TO_TIME;
  }

  save(from: Run): void {
    for (const [layer, values] of Object.values(from.layers).entries())
      copyNumbers(values, this.saved[layer]);
    this.restores = 0;
  }

  restore(): void {
    const isFirst = this.restores++ === 0;
    if (this.logs && !isFirst) this.undo(this.logs);
    else if (this.logs || !this.isLarge) this.copyAll();
    else this.copyAndTime(isFirst);
  }

  private undo(logs: readonly number[][]): void {
    for (let layer = 0; layer < logs.length; layer++) {
      for (const square of logs[layer]) this.copies[layer][square] = this.saved[layer][square];
      logs[layer].length = 0;
    }
  }

  private copyAll(): void {
    const { saved, copies, logs } = this;
    for (let layer = 0; layer < copies.length; layer++) copyNumbers(saved[layer], copies[layer]);
    for (const log of logs ?? []) log.length = 0;
  }

  private copyAndTime(isFirst: boolean): void {
    const start = clock.now();
    if (isFirst) [this.firstRestore, this.copying] = [start, 0];
    const isCostly =
      this.restores > LEAST_PLAYOUTS && this.copying > COSTLY_SHARE * (start - this.firstRestore);
    this.copyAll();
    this.copying += clock.now() - start;
    if (isCostly) this.startLogging();
  }

  private startLogging(): void {
    const { run, copies } = this;
    const logs = copies.map((): number[] => []);
    const logged = Object.keys(run.layers).map((name, layer) => [name, withLog(copies[layer], logs[layer])]);
    run.givenLayers = fixedLayers(Object.fromEntries(logged));
    this.logs = logs;
  }
}

function withLog(layer: number[], log: number[]): number[] {
  return new Proxy(layer, {
    set(target, key, value) {
      Reflect.set(target, key, value);
      if (key !== 'length') log.push(Number(key));
      return true;
    },
  });
}

/** Reading a layer is five times as quick as writing to it. */
function copyNumbers(from: readonly number[], to: number[]): void {
  for (let index = 0; index < from.length; index++) {
    if (index === to.length || !Object.is(to[index], from[index])) to[index] = from[index];
  }
}
