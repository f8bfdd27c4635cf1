import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formicary } from '../support/cli.js';
import { INPUTS, scratch } from '../support/files.js';

const HUNT = '1\n5 5\n4\nx 0 0 e\nx 4 4 n\nf 2 4 s\nt 4 1 w\n20 1\n';

const PLAY = {
  ants: (file) => formicary(['play', 'ants', file, '--ant', 'a', '--beetle', 'B', '--turns', 12]),
  darwin: (file) => formicary(['play', 'darwin', file]),
  species: (file) => formicary(['play', 'darwin', '--species', `x=${file}`], { input: HUNT }),
  async experiments(file) {
    const out = scratch()('out');
    const ended = await formicary(['run', file, '--out', out]);
    expect(existsSync(out)).toBe(false);
    return ended;
  },
};

const CAUSES = {
  'ants/bad-tab.txt': /line 2.*a tab has no known width/,
  'ants/bad-letter.txt': /line 4, column 8: `Q` is neither an ant nor a beetle/,
  'ants/bad-too-wide.txt': /line 6, column 12: .* outside 10×10\n.*--rows and --columns/,
  'darwin/bad-off-board.txt': /line 6: column 35 is outside 4×5/,
  'darwin/bad-count.txt': /line 8: 4 creatures were announced and 3 given/,
  'darwin/bad-every-zero.txt': /line 8: cannot print every 0 turns/,
  'species/bad-hangs-at-wall.txt': /line 1: facing a wall, it loops without ever acting/,
  'species/bad-runs-off.txt': /line 2: the program runs past its end\n.*`go 0`/,
  'species/bad-jump.txt': /line 2: there is no instruction 7/,
  'species/bad-word.txt': /line 2: `reverse` is not an instruction\n[^#]*hop, left, right, infect[^#]*$/,
  'species/bad-from-one-hangs.txt': /line 3: facing a wall, it loops without ever acting/,
  'species/bad-infect-step.txt': /line 6: .*first instruction, so `infect 2` cannot be played as written/,
  'experiments/bad-key.yaml': /line 6: .*unknown key; did you mean `beetle_starve_after`/,
  'experiments/bad-crowded.yaml': /line 6: scenario 3 puts 104 creatures on 100 squares/,
  'experiments/bad-step.yaml': /line 6: .*a step of 0/,
  'experiments/bad-huge.yaml': /1,000,000,000,000 scenarios, and the limit is 100,000/,
  'experiments/bad-no-boards.yaml': /line 3: .*matches no file\nLooked in .*experiments/,
};

describe.each(Object.keys(PLAY))('%s', (kind) => {
  const names = readdirSync(join(INPUTS, kind));
  const play = (name) => PLAY[kind](join(INPUTS, kind, name));
  let clean: { stdout: string };

  test.each(names.filter((name) => !/^(bad-|clean)/.test(name)))(
    '%s plays as clean.txt does',
    async (name) => {
      clean ??= await play('clean.txt');
      const variant = await play(name);
      expect(clean.stdout).toMatch(/turn/i);
      expect(variant).toMatchObject({ code: 0, stdout: clean.stdout });
      expect(variant.stderr).toMatch(
        name === 'extra-case.txt' ? /^warning: .*line 10: .*not played\n$/ : /^$/,
      );
    },
  );

  test.each(names.filter((name) => name.startsWith('bad-')))('%s is refused with its cause', async (name) => {
    const { code, stdout, stderr } = await play(name);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toContain(name);
    expect(stderr).toMatch(CAUSES[`${kind}/${name}`]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
