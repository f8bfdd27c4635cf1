import type { Experiment } from '../../experiment/experiment.js';
import { PAGE_BYTES } from '../page.js';
import type { CarriedData } from './data.js';

/** How much of an experiment a page may carry. */
export interface Room {
  readonly scenarios: number;
  /** For their charts and games. */
  readonly detailBytes: number;
}

const MOST_SUMMARY_ROWS = 20_000;
const MOST_SCENARIOS = 5_000;
const MOST_DETAIL_BYTES = 1_200_000;
const LEAST_DETAIL_BYTES = 100_000;

export function fullRoom({ species }: Experiment): Room {
  const scenarios = Math.min(MOST_SCENARIOS, MOST_SUMMARY_ROWS / species.length);
  return { scenarios, detailBytes: MOST_DETAIL_BYTES };
}

/** What to try if a page came out too large: fewer charts and games, or else half the scenarios. */
export function smallerRoom(room: Room, carried: CarriedData, pageBytes: number): Room | undefined {
  const scenarios = Object.keys(carried.totals).length;
  if (pageBytes < PAGE_BYTES || scenarios === 1) return undefined;
  const used = Math.min(JSON.stringify(carried.details).length, room.detailBytes);
  const detailBytes = Math.min(used - (pageBytes - PAGE_BYTES), used / 2);
  return detailBytes >= LEAST_DETAIL_BYTES
    ? { scenarios, detailBytes }
    : { scenarios: Math.ceil(scenarios / 2), detailBytes: Math.max(used / 2, LEAST_DETAIL_BYTES) };
}
