import { SMALL } from '../stats/measures.js';
import { type Cell, csvCells, decimal, smallText } from './csv.js';

const COMMA = 0x2c;
const LINE_FEED = 0x0a;
const POINT = 0x2e;
const ZERO = 0x30;
const MAX_DIGITS = 10;
const LARGEST_WHOLE = 0x7fff_ffff;
const DECIMALS = 6;
const ONE = 1e6;
/** A product that is less than the first is off by less than the second. */
const [LARGEST_MILLIONTHS, ROUNDING_ERROR] = [1e12, 1e-3];
const NOTHING = new Uint8Array();

/** Cells for `RowWriter.text`. */
export function encodeCells(...cells: Cell[]): Uint8Array {
  return Buffer.from(csvCells(cells));
}

/** Joins whole numbers and ready-quoted cells into CSV bytes, without making a string. */
export class RowWriter {
  private buffer = new Uint8Array(4096);
  private length = 0;

  text(cells: Uint8Array): void {
    this.reserve(cells.length + 1);
    for (let index = 0; index < cells.length; index++) this.buffer[this.length++] = cells[index];
    this.buffer[this.length++] = COMMA;
  }

  /** From 0 to 2³¹ − 1. */
  wholeNumber(value: number): void {
    this.reserve(MAX_DIGITS + 1);
    for (let power = 10; power <= value; power *= 10) this.length++;
    let at = this.length;
    this.length += 2;
    this.buffer[at + 1] = COMMA;
    let rest = value | 0;
    do {
      this.buffer[at--] = ZERO + (rest % 10);
      rest = (rest / 10) | 0;
    } while (rest > 0);
  }

  /** As `decimal` has it. That is slow, so it is asked only where rounding could go either way, or the value is unusual. */
  decimal(value: number | null): void {
    const millionths = (value ?? 0) * ONE;
    const nearest = Math.floor(millionths + 0.5);
    const isPlain = millionths >= 0 && millionths < LARGEST_MILLIONTHS;
    if (value === null) this.text(NOTHING);
    else if (isPlain && Math.abs(millionths - nearest) < 0.5 - ROUNDING_ERROR) this.fraction(nearest);
    else this.text(encodeCells(decimal(value)));
  }

  /** Of a user's measure, rounded already. NaN gets an empty cell. */
  anyNumber(value: number): void {
    const isWhole = Number.isInteger(value);
    if (Number.isNaN(value)) this.text(NOTHING);
    else if (!isWhole && Math.abs(value) < SMALL) this.text(Buffer.from(smallText(value)));
    else if (value < 0 || value >= LARGEST_WHOLE)
      this.text(Buffer.from(value.toFixed(isWhole ? 0 : DECIMALS)));
    else if (isWhole) this.wholeNumber(value);
    else this.fraction(Math.round(value * ONE));
  }

  endRow(): void {
    this.buffer[this.length - 1] = LINE_FEED;
  }

  bytes(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }

  private fraction(millionths: number): void {
    const whole = Math.floor(millionths / ONE);
    this.wholeNumber(whole);
    // The decimals are written with a 1 before them, for their zeros, and the point then takes its place.
    const point = --this.length;
    this.wholeNumber((ONE + millionths - whole * ONE) | 0);
    this.buffer[point] = POINT;
  }

  private reserve(bytes: number): void {
    if (this.length + bytes <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + bytes));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
