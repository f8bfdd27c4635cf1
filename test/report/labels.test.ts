import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortened, textWidth } from '../../src/report/fit-text.js';

const STUDENTS = ['alice', 'alicia', 'bob'];

test.each([
  [(name) => `${name}_darwin_assignment3`, ['alice…', 'alicia…', 'bob…']],
  [(name) => `darwin_assignment3_${name}`, ['…alice', '…alicia', '…bob']],
  [(name) => `cs106 ${name} darwin assignment`, ['…alice…', '…alicia…', '…bob…']],
])('the words that a class shares are the first to go (%#)', (fileOf, labels) => {
  expect(shortened([...STUDENTS.map(fileOf), 'rover'], 90)).toEqual([...labels, 'rover']);
});

test('names without words are told apart where they differ', () => {
  expect(shortened(['达尔文作业第三次王伟', '达尔文作业第三次王芳'], 60)).toEqual(['…次王伟', '…次王芳']);
  const labels = shortened(['aaaaaaaaaaaaxbbbbbbbbbbbb', 'aaaaaaaaaaaaybbbbbbbbbbbb'], 60);
  expect(labels.map((label) => label.slice(0, 3))).toEqual(['…xb', '…yb']);
});

test('a cut never falls inside a letter', () => {
  const family = '👩‍👩‍👧';
  expect(shortened([family.repeat(9), 'e\u0301'.repeat(30)], 50)).toEqual([
    `${family.repeat(2)}…`,
    `${'e\u0301'.repeat(4)}…`,
  ]);
});

test('different names get different labels, which fit', () => {
  const name = fc.string({
    unit: fc.constantFrom('a', 'W', 'i', '_', 'darwin_', '王', 'ش', '😀'),
    maxLength: 30,
  });
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 30 }), fc.integer({ min: 60, max: 200 }), (names, room) => {
      const labels = shortened(names, room);
      expect(new Set(labels).size).toBe(names.length);
      for (const label of labels) expect(textWidth(label)).toBeLessThanOrEqual(room + 1e-9);
    }),
  );
});
