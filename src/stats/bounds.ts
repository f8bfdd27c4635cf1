/** The least and the most that one value can be. An end that is not known is infinite. */
export interface Bounds {
  readonly least: number;
  readonly most: number;
}

export const UNBOUNDED: Bounds = { least: -Infinity, most: Infinity };
export const NOT_NEGATIVE: Bounds = { least: 0, most: Infinity };
export const ZERO_OR_ONE: Bounds = { least: 0, most: 1 };

/** What a scenario's settings tell about any of its runs. */
export interface RunLimits {
  readonly turns: Bounds;
  /** The most creatures by the game's rules, if they make no more than it starts with. Otherwise infinite. */
  readonly creatures: number;
  /** The most that the board has room for. Infinite where creatures may share a square. */
  readonly room: number;
}
